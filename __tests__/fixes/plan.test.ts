import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { fixFiles, planIn, textOf, to } from '../support/fixing';
import { externalSecret, helmRelease, manifest, pinned, secret } from '../support/manifests';
import { checkFiles, directoryWith, repositoryWith } from '../support/repository';

const request = to('external-secrets', '0.17.0');
const old = textOf(externalSecret({ version: 'v1beta1' }));
const converted = old.replace('v1beta1', 'v1');

describe('the diff', () => {
  test('stops its context short of a secret in the next document', async () => {
    const text = `kind: Secret\napiVersion: v1\nmetadata: {name: a}\nstringData:\n  word: hunter2\n---\n${old}`;
    const { plan } = await fixFiles({ 'a.yaml': text }, request);
    expect(plan.diff).toContain('+apiVersion: external-secrets.io/v1');
    expect(plan.diff).not.toContain('hunter2');
  });

  test('carries nothing that a workflow would obey', async () => {
    const named = (name) => old.replace('name: db', `name: ${name}`);
    const { plan } = await fixFiles(
      {
        '##[error].yaml': old,
        'b.yaml': named('b').replace('\n', ' # ##[error]\n'),
        'c.yaml': `::error::x: 1\n---\n${named('c')}`,
      },
      request,
    );
    expect(plan.files).toHaveLength(3);
    expect(plan.diff).toContain('c.yaml');
    expect(plan.diff).not.toMatch(/##\[|::error/);
  });

  test.each([
    ['{{ `{{ .word | base64decode | toString }}` }}', true],
    ['{{ `hunter2X{{ .word | base64decode | toString }}` }}', false],
  ])('shows the escaped template %s of a chart: %s', async (line, isShown) => {
    const spec = `spec:\n  secretStoreRef: {name: a}\n  dataFrom: [{key: a}]\n  target:\n    template:\n      data:\n        word: "${line}"\n`;
    const text = `apiVersion: external-secrets.io/v1alpha1\nkind: ExternalSecret\nmetadata: {name: db}\n${spec}`;
    const { plan } = await fixFiles(
      { 'Chart.yaml': { name: 'a', version: '1.0.0' }, 'templates/a.yaml': text },
      request,
    );
    expect([plan.files, plan.diff.includes('b64dec')]).toEqual([['templates/a.yaml'], isShown]);
  });

  test('shows nothing of chart values around an embedded resource', async () => {
    const text = `pin: hunter2\nextraObjects:\n  - ${old.replaceAll('\n', '\n    ')}\n`;
    const { plan } = await fixFiles({ 'Chart.yaml': { name: 'a', version: '1.0.0' }, 'values.yaml': text }, request);
    expect(plan.files).toEqual(['values.yaml']);
    expect(plan.diff).not.toContain('hunter2');
  });

  test('leaves out a fix that removes a value, which `write` still makes', async () => {
    const shadowed = secret({ name: 'other', data: { word: 'b2xk', other: 'b2xk' }, stringData: { word: 'hunter2' } });
    const { plan, values } = await fixFiles({ 'a.yaml': `${old}---\n${textOf(shadowed)}` }, request);
    expect(values('a.yaml')[1].data).toEqual({ other: 'b2xk' });
    expect(plan.diff).toContain('+apiVersion: external-secrets.io/v1');
    expect(JSON.stringify(plan)).not.toMatch(/b2xk|hunter2/);
    expect(plan.leftOut.filter(({ status }) => status === 'write-only')).toHaveLength(1);
  });

  test.each([
    ['a misspelt field', 'stringdata:\n  pin: hunter2\n'],
    ['a value that needs quotes', 'stringData:\n  pin: 12345 # hunter2\n'],
    ['a field beside a label that needs quotes', '  labels:\n    a: 1\nspec:\n  pin: hunter2\n'],
  ])('shows no value in %s', async (_, rest) => {
    const { plan } = await fixFiles(
      { 'a.yaml': `apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n${rest}` },
      { review: true },
    );
    expect(plan.files).toEqual(['a.yaml']);
    expect(JSON.stringify(plan)).not.toContain('hunter2');
  });

  test.each([
    ['"postgres://app:{{ .password | base64encode | toString }}@db:5432/shop"', true],
    ['"postgres://app:opensesame@{{ .password | base64encode | toString }}"', false],
    ['"hunter2 {{ .password | base64encode | toString }}"', false],
    [`'{{ "opensesame" | toBytes | base64encode | toString }}'`, false],
    ['"{{ .password | base64encode | toString }}"\n        pin: hunter2', false],
  ])('carries the template %s only if it holds no value', async (value, isShown) => {
    const text = `${old.replace('v1beta1', 'v1alpha1')}  target:\n    template:\n      data:\n        url: ${value}\n`;
    const { plan } = await fixFiles({ 'a.yaml': text }, request);
    expect(plan.files).toEqual(['a.yaml']);
    expect(plan.diff).toMatch(isShown ? /b64enc/ : /^$/);
  });

  test('never carries half a conversion', async () => {
    const spec = { secretTemplates: [{ name: 'a', data: { word: 'hunter2' } }] };
    const resource = manifest('isindir.github.com/v1alpha2', 'SopsSecret', { spec });
    const { plan } = await fixFiles({ 'a.yaml': resource }, to('sops-secrets-operator', '0.21.1'));
    expect(plan).toMatchObject({ diff: '', files: ['a.yaml'], leftOut: [{ status: 'write-only' }] });
  });

  test('applies to a file whose name needs quotes', async () => {
    expect((await fixFiles({ 'my apps/é "a".yaml': old }, request)).plan.diff).not.toBe('');
  });
});

test('a file that SOPS has encrypted is never edited as text', async () => {
  const ciphertext = 'ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]';
  const spec = { secretTemplates: [{ name: ciphertext, data: { word: ciphertext } }] };
  const resource = manifest('isindir.github.com/v1alpha2', 'SopsSecret', {
    spec,
    sops: { mac: ciphertext, version: '3.9.0' },
  });
  const { plan, reasons } = await fixFiles({ 'a.yaml': resource, ...pinned('sops-secrets-operator', '0.21.1') });
  expect(plan.files).toEqual([]);
  expect(reasons).toContain('fix --decrypt --write a.yaml');
});

test('a conversion uncovers a misspelt field, which a later pass mends', async () => {
  const text = old.replace('remoteRef', 'remoteref');
  expect((await fixFiles({ 'a.yaml': text, ...pinned('external-secrets', '0.17.0') })).text('a.yaml')).toBe(converted);
});

test('a resource that a mended kind brings to light is converted too', async () => {
  const { text } = await fixFiles({ 'a.yaml': old.replace('ExternalSecret', 'externalsecret') }, request);
  expect(text('a.yaml')).toBe(converted);
});

test('--to pins a default that the bump would change', async () => {
  const spec = { secretName: 'tls', dnsNames: ['a.b'], issuerRef: { name: 'ca' } };
  const files = {
    'a.yaml': manifest('cert-manager.io/v1', 'Certificate', { spec }),
    'pin.yaml': helmRelease('cert-manager', 'v1.17.0'),
  };
  const { values } = await fixFiles(files, to('cert-manager', '1.18.0', { review: true }));
  expect(values('a.yaml')[0].spec.privateKey).toEqual({ rotationPolicy: 'Never' });
});

test('the patch for a change mends only what the change brought, and suggests it', async () => {
  const cwd = repositoryWith(
    { 'a.yaml': old, ...pinned('external-secrets', '0.17.0') },
    { 'b.yaml': old.replace('name: db', 'name: b') },
  );
  const plan = await planIn(cwd, { onlyNew: true }, { base: 'HEAD' });
  expect(plan.files).toEqual(['b.yaml']);
  expect(plan.suggestions).toMatchObject([
    { file: 'b.yaml', startLine: 1, endLine: 1, replacement: 'apiVersion: external-secrets.io/v1' },
  ]);
});

describe('writing', () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

  test.each([
    ['UTF-8 with a byte order mark', (text) => Buffer.from(`\uFEFF${text}`)],
    ['UTF-16LE', utf16],
    ['UTF-16BE', (text) => utf16(text).swap16()],
  ])('keeps %s', async (_, encode) => {
    const { cwd } = await fixFiles({ 'a.yaml': encode(`${old}# é😀`) }, request);
    expect(readFileSync(join(cwd, 'a.yaml'))).toEqual(encode(`${converted}# é😀`));
  });

  test('leaves a file whose bytes it could not keep', async () => {
    const { plan, reasons } = await fixFiles({ 'a.yaml': Buffer.from(`${old}# é\n`, 'latin1') }, request);
    expect(plan.files).toEqual([]);
    expect(reasons).toMatch(/not valid UTF-8/);
  });

  test('keeps the mode and links, and follows none out of the tree', async () => {
    const [cwd, outside] = [directoryWith({ 'a.yaml': old }), directoryWith({ 'b.yaml': old })];
    chmodSync(join(cwd, 'a.yaml'), 0o751);
    symlinkSync('a.yaml', join(cwd, 'link.yaml'));
    symlinkSync(join(outside, 'b.yaml'), join(cwd, 'out.yaml'));
    (await planIn(cwd, request)).write();
    expect(statSync(join(cwd, 'a.yaml')).mode & 0o777).toBe(0o751);
    expect(readFileSync(join(cwd, 'link.yaml'), 'utf8')).toBe(converted);
    expect(readFileSync(join(outside, 'b.yaml'), 'utf8')).toBe(old);
  });

  test('changes no file when one has changed since it was read', async () => {
    const cwd = directoryWith({ 'a.yaml': old, 'b.yaml': old.replace('name: db', 'name: b') });
    const plan = await planIn(cwd, request);
    writeFileSync(join(cwd, 'b.yaml'), '# mine\n');
    expect(() => plan.write()).toThrow(/b.yaml changed/);
    expect(readFileSync(join(cwd, 'a.yaml'), 'utf8')).toBe(old);
    expect(readdirSync(cwd)).toEqual(['a.yaml', 'b.yaml']);
  });
});

test('any old manifest in any layout comes out valid, with its comments and other lines, and takes the diff', async () => {
  const word = fc.stringMatching(/^[a-z]{1,6}$/);
  const some = (fields) => fc.record(fields, { requiredKeys: [Object.keys(fields)[0]], noNullPrototype: true });
  const template = fc.constantFrom('{{ .password | toString }}', 'a\n{{ .password | base64encode | toString }}\n');
  const resource = fc.oneof(
    some({
      dataFrom: fc.array(some({ key: word, property: word, version: fc.nat().map(String) }), {
        minLength: 1,
        maxLength: 3,
      }),
      target: some({ name: word.map((name) => `t-${name}`), template: some({ data: some({ url: template }) }) }),
    }).map((spec) => externalSecret({ version: 'v1alpha1', spec })),
    some({
      emailSANs: fc.constant(['a@b.c']),
      organization: fc.array(word),
      keyAlgorithm: fc.constant('rsa'),
      keySize: fc.constant(4096),
    }).map((spec) =>
      manifest('cert-manager.io/v1alpha2', 'Certificate', {
        spec: { secretName: 'tls', ...spec, issuerRef: { name: 'ca' } },
      }),
    ),
  );
  const layout = fc.record({
    indent: fc.integer({ min: 2, max: 4 }),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'any', 'flow'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
    defaultKeyType: fc.constant('PLAIN'),
    doubleQuotedAsJSON: fc.constant(true),
  });
  const saved = fc.record({
    lineEnding: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\uFEFF'),
    end: fc.constantFrom('', '\n'),
  });
  const releases = { 'external-secrets': '2.9.0', 'cert-manager': '1.17.0' };
  const moved = /apiVersion|key|property|version|base64|emailSANs|organization|- |^\s*["'[\]{}]/;

  await fc.assert(
    fc.asyncProperty(resource, layout, saved, async (value, options, { lineEnding, mark, end }) => {
      const lines = stringify(value, options)
        .split('\n')
        .map((line, index) =>
          options.collectionStyle === 'any' && /^[ -]*\w+:(?: [\w./]+)?$/.test(line)
            ? `${line} # note ${index}.`
            : line,
        );
      const before = `${mark}${[...lines, `# last${end}`].join('\n').replaceAll('\n', lineEnding)}`;
      const { cwd, text, reasons } = await fixFiles({ 'a.yaml': before }, { to: releases });
      const after = text('a.yaml');
      expect(after, reasons).toMatch(/apiVersion: ['"]?[\w.-]+\/v1\b/);
      expect((await checkFiles({}, { cwd, operators: releases })).summary.errors).toBe(0);
      for (const note of before.match(/# note \d+\./g) ?? []) expect(after).toContain(note);
      for (const line of lines.filter((each) => !moved.test(each) && options.collectionStyle === 'any'))
        expect(after).toContain(line + lineEnding);
      expect([after.startsWith(mark), after.endsWith(`# last${end && lineEnding}`)]).toEqual([true, true]);
    }),
    { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 40) },
  );
});

test('whatever stands beside a fix, git takes the diff and it shows no value', async () => {
  const fields = {
    secret: [
      'apiVersion: v1',
      'kind: Secret',
      'stringData:\n  pin: hunter2',
      'data:\n  pin: hunter2A\n  b: YQ==',
      'immutable: "true"',
    ],
    store: [
      'apiVersion: external-secrets.io/v1beta1',
      'kind: SecretStore',
      'spec: {provider: {fake: {data: [{key: a, value: hunter2}]}}}',
      '# password: hunter2',
    ],
  };
  const document = fc
    .constantFrom(...Object.values(fields))
    .chain((lines) => fc.shuffledSubarray(lines, { minLength: lines.length }));
  let shown = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(document, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('', '\n'),
      async (documents, end) => {
        const text = documents
          .map((lines, index) => [`metadata: {name: n${index}}`, ...lines].join('\n'))
          .join('\n---\n');
        const { plan } = await fixFiles({ 'a.yaml': text + end }, { ...request, review: true });
        expect(plan.files).toEqual(['a.yaml']);
        expect(JSON.stringify(plan)).not.toContain('hunter2');
        if (plan.diff) shown++;
      },
    ),
    { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 30) },
  );
  expect(shown).toBeGreaterThan(0);
});
