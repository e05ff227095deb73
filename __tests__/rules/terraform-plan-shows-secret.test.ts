import { expect, test } from 'vitest';
import { problemsIn } from '../support/reading';
import { checkFiles } from '../support/repository';
import { kubectlManifest, lockedKubectl, secretHead } from '../support/terraform';

const problems = async (attributes, files = {}) =>
  problemsIn(
    await checkFiles({
      'main.tf': kubectlManifest(`${secretHead}stringData:\n  a: \${var.a}\n`, attributes),
      ...files,
    }),
  );

test('sensitive_fields that leave out a map unmask it', async () => {
  expect(await problems('sensitive_fields = ["data"]\n')).toEqual(['warning terraform-plan-shows-secret main.tf:9']);
  for (const fields of ['["stringData"]', '["stringData.a"]', 'var.fields']) {
    expect(await problems(`sensitive_fields = ${fields}\n`)).toEqual([]);
  }
});

test('old releases do not mask stringData', async () => {
  expect(await problems('', lockedKubectl('2.0.2'))).toEqual(['warning terraform-plan-shows-secret main.tf:6']);
  expect(await problems('', lockedKubectl('2.0.3'))).toEqual([]);
});

test('no release of the original provider masks stringData', async () => {
  const original = lockedKubectl('1.19.0', 'gavinbunney');
  expect(await problems('', original)).toEqual(['warning terraform-plan-shows-secret main.tf:6']);
  expect(await problems('sensitive_fields = ["stringData"]\n', original)).toEqual([]);
});
