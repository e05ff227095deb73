import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../src/findings/analysis';
import { planFixes } from '../src/fixes/plan';
import { inventoryOf } from '../src/plan/inventory';
import { formats, render } from '../src/report';
import { renderingOf } from '../src/report/rendering';
import { reportOf } from '../src/run/check';
import { openWorkspace } from '../src/run/workspace';
import { SourceFile, withFiles } from '../src/tree/source-file';
import { placesIn } from './support/planting';
import { directoryWith } from './support/repository';
import { exampleIn, pageOf, sectionOf } from './support/rule-pages';

/** The examples of the rules have thousands of places. PLANT_EVERY=1 tries them all, which takes minutes. */
const every = Number(process.env.PLANT_EVERY ?? 40);

const character = (choices) => fc.constantFrom(...choices);
const [lower, upper, digit] = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];
const passwords = fc.sample(
  fc.noBias(
    fc
      .tuple(character(lower + upper), fc.array(character(lower + upper + digit), { minLength: 11, maxLength: 23 }))
      .map(([first, rest]) => first + rest.join('')),
  ),
  { seed: 12, numRuns: 1009 },
);

/** Where a report may repeat what is written: the name of an object, of a host, of a place in a store, of a type or of a CRD's field. */
const nameBelongs = ({ what, path }) =>
  what === 'key'
    ? path.includes('openAPIV3Schema')
    : /^(?:name|namespace|\w+(?:Name|Path)|plural|kind|apiVersion|version|type|remoteKey|key|property|path|mount|role|provider|hosts|regexp|backendType|secretId|resourceID|version(?:Id|Stage))$/.test(
        path.at(-1),
      );

const filesOf = (texts) => Object.entries(texts).flatMap(([path, text]) => (text ? SourceFile.of(path, text) : []));

/** All that `check`, `plan`, `list` and `fix` print from, with the patch and the suggestions apart. */
async function outputsOf(workspace, to) {
  const analysis = await analyse(workspace);
  const report = await reportOf(analysis);
  const fixes = await planFixes(analysis, { review: true, to });
  const rendering = { ...renderingOf(analysis, workspace.root), plan: async () => fixes };
  const printed = await Promise.all(formats.map((format) => render(report, format, rendering)));
  return {
    report,
    patch: [fixes.diff, ...fixes.suggestions.map(({ replacement }) => replacement)].join('\n'),
    text: [...printed, JSON.stringify([fixes.leftOut, fixes.made, inventoryOf(analysis, {})], null, 1)].join('\n'),
  };
}

async function leaksIn({ base = {}, head, operators, to }, step) {
  const config = Object.entries({ ...base, ...head }).filter(([path]) => path === '.secrets-preflight.yml');
  const empty = await openWorkspace({ cwd: directoryWith(Object.fromEntries(config)), operators });
  const workspaceOf = (sides) => {
    const before = withFiles(empty.tree, filesOf(sides.base));
    const tree = withFiles(new Map([...before].filter(([path]) => sides.head[path] !== null)), filesOf(sides.head));
    const settings = { ...empty.settings, side: 'base' };
    return { ...empty, tree, base: Object.keys(base).length ? { commit: '', tree: before, settings } : undefined };
  };
  const places = Object.entries({ base, head }).flatMap(([side, files]) =>
    Object.entries(files)
      .filter(([file, text]) => text && /\.ya?ml$/.test(file) && file !== '.secrets-preflight.yml')
      .flatMap(([file, text]) => placesIn(text).map((place) => ({ ...place, side, file }))),
  );
  const leaks = [];
  for (let index = places.length % step; index < places.length; index += step) {
    const [place, value] = [places[index], passwords[index % passwords.length]];
    const sides = { base, head };
    sides[place.side] = { ...sides[place.side], [place.file]: place.plant(value) };
    const { patch, text } = await outputsOf(workspaceOf(sides), to);
    const shown = (nameBelongs(place) ? patch : `${patch}\n${text}`).split('\n');
    const line = shown.find((each) => each.toLowerCase().includes(value.toLowerCase()));
    if (line) leaks.push(`${place.what} at ${place.path.join('.')}: ${line.trim().replace(value, 'PLANTED')}`);
  }
  return { leaks: [...new Set(leaks)], untouched: await outputsOf(workspaceOf({ base, head }), to) };
}

const withFixes = {
  'a resource of an old version': `apiVersion: external-secrets.io/v1alpha1
kind: ExternalSecret
metadata:
  name: db
  annotations:
    rotate: true
    owner: shop
spec:
  secretStoreRef: { name: vault }
  dataFrom:
    - key: shop/db
  target:
    template:
      data:
        url: "postgres://{{ .user | base64decode | toString }}@db"
`,
  'a store with a misspelt value': `apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: vault
  labels:
    tier: 1
    team: shop
spec:
  provider:
    vault:
      server: https://vault.example.com
      version: V2
      auth: { tokenSecretRef: { name: vault, key: token } }
`,
  'a resource among chart values': `database:
  password: changeme
extraObjects:
  - kind: ExternalSecret
    metadata: { name: db }
    spec: { secretStoreRef: { name: vault }, dataFrom: [{ extract: { key: db } }] }
    apiVersion: external-secrets.io/v1beta1
replicas: 1
`,
};

test.each(Object.entries(withFixes))('a value planted at each place of %s is in no output', async (_, text) => {
  const head = { 'values.yaml': text };
  const { leaks, untouched } = await leaksIn({ head, to: { 'external-secrets': '0.17.0' } }, 1);
  expect(untouched.patch).toContain('\n+');
  expect(leaks).toEqual([]);
});

const examples = readdirSync('docs/rules')
  .map((name) => name.replace('.md', ''))
  .filter((id) => id !== 'README')
  .map((id) => [id, sectionOf(pageOf(id), 'Fails')])
  .filter(([, section]) => !/`--(?:cluster|store|render|pull-charts)/.test(section));

test.each(examples)(
  'a value planted in the example of %s is in no output',
  async (_, section) => expect((await leaksIn(exampleIn(section), every)).leaks).toEqual([]),
  600_000 / Math.min(every, 10),
);
