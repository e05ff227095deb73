import { describe, expect, test } from 'vitest';
import { externalSecretHead, fetchesAll, onRelease, open, problemsIn, readingOf, sketch } from '../support/reading';
import { checkFiles } from '../support/repository';

const valueOf = async (text, settings = {}) =>
  sketch((await readingOf({ 'a.yaml': text }, settings)).documents[0].value);
const head = externalSecretHead();

describe('variables', () => {
  test.each([
    '${APP}',
    'db-${APP:=web}',
    '"${A:=${B}}"',
    '${A/x/y}',
    '$(NAME)',
    '<path:kv/db#user>',
    'ref+vault://db',
    '"#{Name}#"',
  ])('%s is unknown', async (written) => expect(await valueOf(`a: ${written}\n`)).toEqual({ a: '?' }));

  test("a 1Password reference is unknown only as a Secret's value", async () => {
    const value = await valueOf('data:\n  key: op://prod/db/key\nspec:\n  itemPath: op://prod/db\n');
    expect(value).toEqual({ data: { key: '?' }, spec: { itemPath: 'op://prod/db' } });
  });

  test.each(['$1', '${1}', '$${APP}', '$ENV/db', '{{ .password }}'])('%s is text', async (text) => {
    expect(await valueOf(`b: \${B}\na: "${text}"\n`)).toEqual({ a: text, b: '?' });
  });

  test('in keys and flow collections', async () => {
    expect(await valueOf('a: [${A}, b]\nc: {d: ${D:=1}, ${E}: 1}\n')).toEqual({
      a: ['?', 'b'],
      c: { d: '?', ...open },
    });
  });

  test('a named group in a rewrite is text', async () => {
    expect(await valueOf('regexp: {source: "${A}", target: "${name}"}\n')).toEqual({
      regexp: { source: '?', target: '${name}' },
    });
  });

  test('nothing is one in rendered input, or where substitution is off', async () => {
    expect(await valueOf('a: ${A}\n', { rendered: true })).toEqual({ a: '${A}' });
    const off = 'metadata: {annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}}\na: ${A}\n';
    expect((await valueOf(off)).a).toBe('${A}');
  });

  test('the structure around them is checked', async () => {
    const text = `${externalSecretHead('v1', '${APP}')}${fetchesAll}  refreshInterval: \${EVERY}\n  targett: {}\n`;
    expect(problemsIn(await checkFiles({ 'a.yaml': text }, onRelease('0.17.0')))).toEqual([
      'error unknown-field a.yaml:12',
    ]);
  });

  test('one in an inline patch is unknown in the result', async () => {
    const files = {
      'a.yaml': head + fetchesAll,
      'kustomization.yaml':
        'resources: [a.yaml]\npatches:\n  - target: {kind: ExternalSecret}\n    patch: |\n      - op: add\n        path: /spec/target\n        value:\n          name: ${APP}\n          bogus: 1\n',
    };
    expect(problemsIn(await checkFiles(files, onRelease('0.17.0')))).toEqual([
      'error unknown-field kustomization.yaml:9',
    ]);
  });
});

describe('SOPS', () => {
  const ciphertext = 'ENC[AES256_GCM,data:YWJj,iv:aXY=,tag:dGFn,type:str]';
  const encrypted = (apiVersion) =>
    `#${ciphertext}\napiVersion: ${apiVersion}\ndata:\n  a: ${ciphertext}\nsops:\n  mac: ${ciphertext}\n`;

  test('an object that is decrypted first loses its block and its ciphertext', async () => {
    expect(await valueOf(encrypted('v1'))).toEqual({ apiVersion: 'v1', data: { a: '?' } });
    expect((await valueOf(encrypted(ciphertext))).apiVersion).toBe('?');
  });

  test('the items of a List share its block', async () => {
    const list = `apiVersion: v1\nkind: List\nitems:\n  - {apiVersion: v1, kind: Secret, type: "${ciphertext}"}\nsops: {}\n`;
    expect((await valueOf(list)).type).toBe('?');
  });

  test('an object that is applied encrypted stays as written', async () => {
    const value = await valueOf(encrypted('example.com/v1'), { encrypted: ['example.com'] });
    expect([value.data.a, value.sops.mac]).toEqual([ciphertext, ciphertext]);
  });
});

describe('other template engines', () => {
  const reportFor = (name, text) => checkFiles({ [name]: text }, onRelease('0.17.0'));

  test.each([
    ['a.yaml.j2', head],
    ['a.yaml.tmpl', head],
    ['a.yaml', `{% if enabled %}\n${head}{% endif %}\n`],
    ['a.yaml', externalSecretHead('v1', '{{ app }}')],
    ['a.tftpl', `%{ if enabled }\n${head}%{ endif }\n`],
  ])('%s is not checked: %#', async (name, text) => {
    const report = await reportFor(name, text);
    expect([problemsIn(report), report.notChecked.map(({ file }) => file)]).toEqual([[], [name]]);
  });

  test.each(['"{{ app }}-db"', 'db-{{ .App }}', '{{ .Values.name }}'])('the name %s is unknown', async (name) => {
    const report = await reportFor('a.yaml', externalSecretHead('v1beta1', name) + fetchesAll);
    expect(problemsIn(report)).toEqual(['error api-version-unserved a.yaml:1']);
  });

  test("the operator's own braces without quotes are refused", async () => {
    const text = `${head}${fetchesAll}  target:\n    template:\n      data:\n        a: {{ .password }}\n`;
    expect(problemsIn(await reportFor('a.yaml', text))).toEqual(['error invalid-yaml a.yaml:14']);
  });
});
