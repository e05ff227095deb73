import { expect, test } from 'vitest';
import { problemsIn } from '../support/reading';
import { checkFiles } from '../support/repository';
import { kubectlManifest, kubernetesManifest, lockedKubectl, secretHead } from '../support/terraform';

const problems = async (files) => problemsIn(await checkFiles(files));
const object = (map) => `apiVersion = "v1"\nkind = "Secret"\nmetadata = { name = "db" }\n${map} = { a = var.a }\n`;

test('kubernetes_manifest cannot read stringData back', async () => {
  expect(await problems({ 'main.tf': kubernetesManifest(object('stringData')) })).toEqual([
    'warning terraform-string-data main.tf:6',
  ]);
  expect(await problems({ 'main.tf': kubernetesManifest(object('data')) })).toEqual([]);
  expect(
    await problems({ 'main.tf': kubernetesManifest(object('stringData'), 'computed_fields = ["stringData"]\n') }),
  ).toEqual([]);
});

test('an empty stringData crashes one release of the kubectl provider', async () => {
  const empty = { 'main.tf': kubectlManifest(`${secretHead}stringData:\n`) };
  const required =
    'terraform {\n required_providers {\n kubectl = { source = "alekc/kubectl", version = "= 2.0.4" }\n }\n}\n';
  for (const pin of [lockedKubectl('2.0.4'), { 'versions.tf': required }]) {
    expect(await problems({ ...empty, ...pin })).toEqual(['error terraform-string-data main.tf:6']);
  }
  for (const pin of [lockedKubectl('2.1.0'), lockedKubectl('2.0.4', 'other'), {}]) {
    expect(await problems({ ...empty, ...pin })).toEqual([]);
  }
});

test('kubectl_manifest takes both maps', async () => {
  const both = kubectlManifest(`${secretHead}data:\n  a: \${var.a}\nstringData:\n  b: \${var.b}\n`);
  expect(await problems({ 'main.tf': both, ...lockedKubectl('2.0.4') })).toEqual([]);
});
