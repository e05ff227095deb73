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

const loading = async (call, text) =>
  problemsIn(
    await checkFiles({
      'infra/main.tf': `resource "kubectl_manifest" "db" {\n  yaml_body = ${call}\n}\n`,
      'infra/db.yaml': text,
    }),
  );

test.each(['file("${path.module}/db.yaml")', 'templatefile("db.yaml", { name = "shop" })'])(
  '%s is read like a heredoc',
  async (call) => {
    const namespace = 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${name}\n';
    expect(await loading(call, `${namespace}---\n${secretHead}`)).toEqual(['error terraform-extra-document db.yaml:7']);
    expect(await loading(call, secretHead)).toEqual([]);
  },
);

test('the directives of a loaded template hide only what they enclose', async () => {
  const text = `${secretHead}stringData:\n%{ for key in keys ~}\n  \${key}: \${jsonencode({ a = 1 })}\n%{ endfor ~}\nimmutible: true\n`;
  expect(await loading('templatefile("db.yaml", {})', text)).toEqual(['error unknown-field db.yaml:8']);
});
