import { loadAll } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { catalogOf } from '../src/catalog/catalog';
import { analyse } from '../src/findings/analysis';
import { reportOf } from '../src/run/check';
import { rulesOf } from '../src/findings/judge';
import { planFixes } from '../src/fixes/plan';
import { guide } from '../src/run/upgrade-guide';
import { builtInOperators } from '../src/operators';
import { formats, render, renderGuide } from '../src/report';
import { renderingOf } from '../src/report/rendering';
import { servedVersions } from '../src/schema/crd';
import { openWorkspace } from '../src/run/workspace';
import { externalSecret, manifest, secret } from './support/manifests';
import { sealedAnnotations, sealedSecret, sopsSecret } from './support/operator-manifests';
import { cli, contentOf, directoryWith, findingsFor, repositoryWith } from './support/repository';
import { exampleIn, pageOf, sectionOf } from './support/rule-pages';

const planted = 'Zq7xK2vW9pLm4Tn8Rb5Yc3Hd';
const base64 = (text) => Buffer.from(text).toString('base64');
const ciphertext = `ENC[AES256_GCM,data:${base64(planted)},iv:aXY=,tag:dGFn,type:str]`;

/** Any eight characters in a row count, of the value or of its base64 at each alignment. */
const traces = new RegExp(
  [planted, ...[0, 1, 2].map((offset) => base64(planted.slice(offset)))]
    .flatMap((text) => Array.from({ length: text.length - 7 }, (_, at) => text.slice(at, at + 8)))
    .map((part) => part.replaceAll('+', '\\+'))
    .join('|'),
  'i',
);
const leaksIn = (output) => [...new Set(output.split('\n').filter((line) => traces.test(line)))];

const texts = {
  'plain text': planted,
  base64: base64(planted),
  ciphertext,
  'a URL': `postgres://shop:${planted}@db/shop`,
  'a broken template': `{{ ${planted} | ${planted} "${planted} }}`,
  'a template that reads it': `{{ .${planted} }}`,
  'a template that calls it': `{{ ${planted} }}`,
};
const mistyped = {
  'a key with no space': { [`password:${planted}`]: null },
  'a key with an equals sign': { [`password=${planted}`]: planted },
  'a key of its own': { [planted]: null },
  'a list': [planted, { [`password: ${planted}`]: planted }],
};

/** All that `check` and `fix` print or publish. */
async function outputsOf(options) {
  const analysis = await analyse(await openWorkspace(options));
  const report = await reportOf(analysis);
  const rendering = renderingOf(analysis, options.cwd);
  const { diff, suggestions, leftOut, made } = await planFixes(analysis, { review: true, to: options.to });
  const printed = await Promise.all(formats.map((format) => render(report, format, rendering)));
  return { report, text: [...printed, diff, JSON.stringify({ suggestions, leftOut, made }, null, 1)].join('\n') };
}

/** Lists where the operators have one, and a key named `password` for any other `*`. */
const nest = ([step, ...rest], value) =>
  step === undefined ? value : { [step === '*' ? 'password' : step]: nest(rest, value) };
const nestInLists = ([step, ...rest], value) =>
  step === undefined ? value : step === '*' ? [nestInLists(rest, value)] : { [step]: nestInLists(rest, value) };

function apiVersionOf({ id, kinds, upstream }, kind) {
  if (!upstream) return 'v1';
  const catalog = catalogOf(id);
  return Object.keys(kinds).flatMap((group) =>
    servedVersions(catalog.definitionAt(group, kind, catalog.releases.at(-1)))
      .slice(-1)
      .map((version) => `${group}/${version}`),
  )[0];
}

/** One manifest for each secret field of each kind and each way to hold the value there. */
function manifestsWith(operator, values) {
  const { secretFields = {}, clearFields = {} } = operator.behaviour;
  return Object.entries(secretFields).flatMap(([kind, fields]) => {
    const apiVersion = apiVersionOf(operator, kind);
    const patterns = [...fields, ...(clearFields[kind] ?? []).map(({ pattern }) => pattern)];
    const bodies = patterns.flatMap((pattern) =>
      values.flatMap((value) => [
        nest(pattern, value),
        ...(pattern.includes('*') ? [nestInLists(pattern, value)] : []),
      ]),
    );
    return bodies.map((body, index) => manifest(apiVersion, kind, { name: `db-${index}`, spec: undefined, ...body }));
  });
}

const guarded = builtInOperators.filter(({ behaviour }) => behaviour.secretFields);

describe.each(guarded.map((operator) => [operator.id, operator]))('the secret fields of %s', (_, operator) => {
  const values = Object.values(texts);
  test.each([
    ['as their value', values],
    ['under a key', values.map((password) => ({ password }))],
    ...Object.entries(mistyped).map(([title, value]) => [`as ${title}`, [value]]),
  ])('%s', async (_title, forms) => {
    const manifests = manifestsWith(operator, forms);
    const { report, text } = await outputsOf({ cwd: directoryWith({ 'all.yaml': manifests }) });
    expect(report.summary.resources).toBe(manifests.length);
    expect(leaksIn(text)).toEqual([]);
  });
});

/** Adds the value to every text under a pattern, so that the manifest keeps its shape. */
function plant(value, [step, ...rest], isInside = false) {
  if (typeof value === 'string') return isInside && !value.startsWith('ENC[') ? `${value}${planted}` : value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, child]) => [
    key,
    isInside || step === '*' || step === key ? plant(child, rest, !rest.length) : child,
  ]);
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

const patternsOf = (kind) => guarded.flatMap(({ behaviour }) => behaviour.secretFields[kind] ?? []);

function documentsIn(text) {
  try {
    return loadAll(text);
  } catch {
    return [];
  }
}

/** The file with the value in its secret fields and ciphertext, and in a Secret at its end. */
function plantedFile(path, text) {
  if (!text || !/^kind: /m.test(text) || path.includes('kustomization')) return text;
  const documents = documentsIn(text.replaceAll('ENC[AES256_GCM,data:', `$&${base64(planted)}`));
  const changed = documents.map((each) =>
    patternsOf(each?.kind)
      .filter(([first]) => first !== 'sops')
      .reduce((value, pattern) => plant(value, pattern), each),
  );
  const neighbour = secret({ name: `beside-${path.replace(/\W/g, '-')}`, stringData: { password: planted } });
  const kept = documents.length && !path.includes('templates/') ? contentOf(changed) : text;
  return [kept, contentOf(neighbour)].join('---\n');
}

const offline = rulesOf(builtInOperators)
  .map(({ id }) => id)
  .filter((id) => !/`--(cluster|pull-charts|store)/.test(sectionOf(pageOf(id), 'Fails')));
const mendedByPlanting = ['over-limit', 'unencoded-data', 'value-ends-in-newline', 'value-read-as-yaml'];

test.each(offline)('the example of %s', async (id) => {
  const { base, head, operators } = exampleIn(sectionOf(pageOf(id), 'Fails'));
  const [before, after] = [base, head].map((files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, plantedFile(path, text)])),
  );
  const place = Object.keys(base).length
    ? { cwd: repositoryWith(before, after), base: 'HEAD' }
    : { cwd: directoryWith(after) };
  const { report, text } = await outputsOf({ ...place, operators });
  if (!mendedByPlanting.includes(id)) expect(findingsFor(report, id)).not.toEqual([]);
  expect(leaksIn(text)).toEqual([]);
});

describe.each(Object.entries(mistyped).filter(([, keys]) => !Array.isArray(keys)))('%s', (_, keys) => {
  const [key] = Object.keys(keys);
  const holders = (data) => [
    secret({ data, stringData: data }),
    secret({ name: 'loose', stringData: data }),
    externalSecret({ name: 'loose', spec: { target: { creationPolicy: 'Merge', template: { data } } } }),
    externalSecret({ name: 'templated', spec: { target: { template: { data } } } }),
    sealedSecret({ encryptedData: data, template: { data } }, { name: 'sealed' }),
    sealedSecret(
      { encryptedData: data, template: { metadata: sealedAnnotations('patch') } },
      { name: 'patched', metadata: sealedAnnotations('patch') },
    ),
    sopsSecret({ data, stringData: data }, { name: 'sops' }),
  ];

  test.each(['YQ==', '{{ .absent }}', '{{', ciphertext])(
    'that holds %s, and the change that takes it out',
    async (value) => {
      const [slipped, mended] = [key, 'password'].map((each) => ({ 'db.yaml': holders({ [each]: value }) }));
      const before = await outputsOf({ cwd: directoryWith(slipped) });
      const after = await outputsOf({ cwd: repositoryWith(slipped, mended), base: 'HEAD' });
      expect(leaksIn(before.text + after.text)).toEqual([]);
    },
  );
});

const broken = Object.values({ planted, ciphertext }).flatMap((value) => [
  `  password: "${value}`,
  `  password: '${value}\n other: 1`,
  `  password: "\\q${value}"`,
  `  password: ${value}: ${value}`,
  `  password: [${value}`,
  `  password: *${value}`,
  `  password: !${value} a`,
  `  password: !!int ${value}`,
  `  password: !!binary ${value}%`,
  `  password: &${value} &${value} a`,
  `  password: @${value}`,
  `  password: |${value}`,
  `  password: |\n    a\n${value}`,
  `  password: |\n    a\n${value}: b`,
  `  password: a\n${value}=: `,
  `  password:${value}`,
  `password: ${value}`,
  `\tpassword: ${value}`,
  `  password: ${value}\n  password: ${value}`,
  `  ? [${value}]\n  : a`,
  `  <<: ${value}`,
  `  password: {${value}}`,
  `  password: {{ ${value}`,
  `  password: \${${value}`,
  `  password: ${value}\n---${value}`,
  `  password: a\n---\n%${value}\n---`,
  `<<<<<<< HEAD\n  password: ${value}\n=======\n  password: a\n>>>>>>> main`,
]);
const brokenFiles = Object.fromEntries(
  broken.flatMap((lines, index) =>
    ['data', 'stringData'].map((field) => [
      `${field}-${index}.yaml`,
      `apiVersion: v1\nkind: Secret\nmetadata:\n  name: db-${index}-${field.length}\n${field}:\n${lines}\n`,
    ]),
  ),
);

test('broken YAML around it', async () => {
  const { report, text } = await outputsOf({ cwd: directoryWith(brokenFiles) });
  expect(report.findings.filter(({ rule }) => rule === 'invalid-yaml').length).toBeGreaterThan(broken.length / 2);
  expect(leaksIn(text)).toEqual([]);
});

describe('an upgrade', () => {
  const holding = (version, text) =>
    externalSecret({ version, name: version, spec: { target: { template: { data: { password: text } } } } });
  const files = {
    ...brokenFiles,
    'old.yaml': [
      holding('v1alpha1', `${planted} {{ .password | toString }}`),
      secret({ data: { a: base64(planted) } }),
    ],
    'flow.yaml': JSON.stringify(holding('v1beta1', planted)),
    'plain.yaml': [
      secret({ name: 'first', stringData: { a: planted } }),
      { ...holding('v1beta1', planted), metadata: { name: 'b' } },
    ],
  };

  test('in the patch', async () => {
    const { text } = await outputsOf({ cwd: directoryWith(files), to: { 'external-secrets': '0.17.0' } });
    expect(text).toContain('+apiVersion: external-secrets.io/v1\n');
    expect(leaksIn(text)).toEqual([]);
  });

  test.each(['text', 'markdown'])('in the guide as %s', async (format) => {
    const steps = await guide({ cwd: directoryWith(files), operator: 'external-secrets', from: '0.9.0', to: '2.9.0' });
    const text = await renderGuide(steps, format);
    expect(text).toContain('old.yaml');
    expect(leaksIn(text)).toEqual([]);
  });

  test('in the list', () => {
    const { stdout, stderr } = cli(directoryWith(files), ['list']);
    expect(stdout).toContain('ExternalSecret');
    expect(leaksIn(stdout + stderr)).toEqual([]);
  });
});
