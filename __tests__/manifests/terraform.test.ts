import { expect, test } from 'vitest';
import { blocksIn } from '../../src/manifests/terraform/read-terraform';
import { externalSecretHead, fetchesAll, onRelease, open, problemsIn, readingOf, sketch } from '../support/reading';
import { checkFiles } from '../support/repository';
import { kubectlManifest, kubernetesManifest } from '../support/terraform';

const reportFor = (text) => checkFiles({ 'main.tf': text }, onRelease('0.17.0'));
const valueOf = async (text) => sketch((await readingOf({ 'main.tf': text })).documents[0].value);

test.each([
  ['as it is', (text) => text],
  [
    'with CRLF, a byte order mark and accents',
    (text) => `\uFEFF${text.replace('{\n', '{ # é😀\n').replaceAll('\n', '\r\n')}`,
  ],
  ['with a margin of tabs', (text) => text.replace(/^ {4}/gm, '\t\t')],
])('a heredoc %s has true lines', async (_, saved) => {
  const text = kubectlManifest(`${externalSecretHead('v1', '${var.name}')}${fetchesAll}  targett: {}\n`);
  expect(problemsIn(await reportFor(saved(text)))).toEqual(['error unknown-field main.tf:13']);
});

test('interpolations are unknown, and escapes are text', async () => {
  const yaml = 'a: ${f("}", {b = 1})}\nb: [${x}]\nc: $${x}\nd:\n  e: 1\n  ${indent(2, yamlencode(x))}\n';
  expect(await valueOf(kubectlManifest(yaml))).toEqual({ a: '?', b: ['?'], c: '${x}', d: { e: 1, ...open } });
});

test('an object has true lines, and its scalars take the type that the schema asks for', async () => {
  const fields = `    apiVersion = "external-secrets.io/v1"
    kind       = "ExternalSecret"
    metadata   = { name = var.name, labels = { managed = true }, annotations = null }
    spec = {
      data = [{ secretKey = "a", remoteRef = { key = "db", version = 3 } }]
      "secretStoreRef" : { name = "vault", knd = "SecretStore" }
    }
`;
  expect(problemsIn(await reportFor(kubernetesManifest(fields)))).toEqual(['error unknown-field main.tf:8']);
});

test.each([
  'resource "kubectl_manifest" "a" { yaml_body = yamlencode({ a = "x\\n$${b}", (k) = 1, c = merge(d) }) }',
  'resource "kubernetes_manifest" "a" {\n manifest = yamldecode(<<E\na: "x\\n$${b}"\n${k}: 1\nc: ${d}\nE\n)\n}',
])('an encoded manifest is read: %#', async (text) => {
  expect(await valueOf(text)).toEqual({ a: 'x\n${b}', c: '?', ...open });
});

test.each([
  ['directives', kubectlManifest(`${externalSecretHead()}%{ if var.a }\n  a: 1\n%{ endif }\n`)],
  [
    'a computed manifest',
    'resource "kubernetes_manifest" "a" { manifest = merge(local.a, { kind = "ExternalSecret" }) }\n',
  ],
  ['broken HCL', kubernetesManifest('kind = "ExternalSecret"\n = =\n')],
])('%s: not checked, and no error', async (_, text) => {
  const report = await reportFor(text);
  expect([problemsIn(report), report.notChecked.map(({ file }) => file)]).toEqual([[], ['main.tf']]);
});

test.each([
  ['if', '%{ if var.a }\n  refreshInterval: 1h\n%{ else }\n  refreshInterval: 2h\n%{ endif }\n'],
  ['for', '  data:\n  %{~ for key in var.keys ~}\n  - secretKey: ${key}\n  %{~ endfor ~}\n'],
  ['inline if', `${fetchesAll}  target:\n    creationPolicy: %{ if var.a }Owner%{ else }Merge%{ endif }\n`],
])('the text around a directive is checked: %s', async (_, block) => {
  const at = async (version) => problemsIn(await reportFor(kubectlManifest(`${externalSecretHead(version)}${block}`)));
  expect(await at('v1')).toEqual([]);
  expect(await at('v1beta1')).toEqual(['error api-version-unserved main.tf:3']);
});

test('a manifest in JSON syntax is listed as not checked', async () => {
  const manifest = { apiVersion: 'external-secrets.io/v1beta1', kind: 'ExternalSecret' };
  const text = JSON.stringify({ resource: { kubernetes_manifest: { db: { manifest } } } });
  expect((await checkFiles({ 'main.tf.json': text })).notChecked).toMatchObject([{ file: 'main.tf.json' }]);
});

test('blocks give their attributes, with positions inside the quotes', async () => {
  const text =
    'resource "helm_release" "a" {\n  version = "1.2.3"\n  chart = var.chart\n  set { name = "b" }\n  dynamic "set" {}\n}\n';
  const [block] = blocksIn(await readingOf({ 'main.tf': text }));
  expect([block.type, ...block.labels]).toEqual(['resource', 'helm_release', 'a']);
  expect(sketch(block.value)).toEqual({ version: '1.2.3', chart: '?', set: [{ name: 'b' }, '...'] });
  expect(block.offsetOf(['version'], 'value')).toBe(text.indexOf('1.2.3'));
});

test('nothing is parsed in a tree whose Terraform has nothing to do with Kubernetes', async () => {
  expect(blocksIn(await readingOf({ 'main.tf': 'resource "aws_s3_bucket" "a" {}\n' }))).toEqual([]);
});
