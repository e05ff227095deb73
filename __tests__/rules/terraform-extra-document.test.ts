import { expect, test } from 'vitest';
import { problemsIn } from '../support/reading';
import { checkFiles } from '../support/repository';
import { kubectlManifest, secretHead } from '../support/terraform';

const problems = async (yaml) => problemsIn(await checkFiles({ 'main.tf': kubectlManifest(yaml) }));

test('a Secret after the first document is never created', async () => {
  const namespace = 'apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n';
  expect(await problems(`${namespace}---\n${secretHead}`)).toEqual(['error terraform-extra-document main.tf:8']);
});

test('separators around one document are harmless', async () => {
  expect(await problems(`---\n${secretHead}---\n`)).toEqual([]);
});
