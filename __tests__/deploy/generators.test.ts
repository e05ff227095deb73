import { expect, test } from 'vitest';
import { externalSecret } from '../support/manifests';
import { applicationSet, snapshotOf } from './support';

const list = (...elements) => ({ list: { elements } });
const git = (settings) => ({ git: { repoURL: 'https://example.com/acme/gitops.git', ...settings } });
const tree = {
  'apps/shop/README': '',
  'apps/Old_Blog/README': '',
  'teams/web.json': '{"team": {"name": "web"}}',
  'teams/more.json': '[{"team": {"name": "data"}}, {"team.name": "ops"}]',
};
const apps = { directories: [{ path: 'apps/*' }] };

test.each([
  ['a list', list({ a: 'x' }, { a: 'y' }), '{{a}}-{{ .a }}', ['x-x', 'y-y']],
  ['a function', list({ a: 'x' }), '{{ .a | upper }}', [undefined]],
  ['a selector', { ...list({ a: 'x' }, { a: 'y' }), selector: { matchLabels: { a: 'y' } } }, '{{a}}', ['y']],
  ['a selector for what is not known', { ...list({ a: 'x' }), selector: { matchLabels: { b: 'y' } } }, '{{a}}', ['x']],
  ['folders', git(apps), '{{path}}', ['apps/Old_Blog', 'apps/shop']],
  ['their plain names', git(apps), '{{.path.basenameNormalized}}', ['old-blog', 'shop']],
  ['their segments', git(apps), '{{path[0]}}-{{index .path.segments 1}}', ['apps-Old_Blog', 'apps-shop']],
  ['a prefix', git({ ...apps, pathParamPrefix: 'app' }), '{{app.path.basename}}', ['Old_Blog', 'shop']],
  [
    'an excluded folder',
    git({ directories: [{ path: 'apps/*' }, { path: 'apps/Old*', exclude: true }] }),
    '{{path}}',
    ['apps/shop'],
  ],
  ['values', git({ ...apps, values: { a: 'v-{{path.basename}}' } }), '{{values.a}}', ['v-Old_Blog', 'v-shop']],
  ['files', git({ files: [{ path: 'teams/*.json' }] }), '{{team.name}}', ['data', 'ops', 'web']],
  [
    'a matrix whose second part uses the first',
    { matrix: { generators: [list({ a: 'x' }, { a: 'y' }), list({ b: '{{a}}1' })] } },
    '{{b}}',
    ['x1', 'y1'],
  ],
  [
    'a matrix whose second part has values of its own',
    { matrix: { generators: [list({ a: 'x' }), git({ ...apps, values: { b: '{{a}}-{{path.basename}}' } })] } },
    '{{values.b}}',
    ['x-Old_Blog', 'x-shop'],
  ],
  [
    'a merge',
    {
      merge: { mergeKeys: ['a'], generators: [list({ a: 'x', b: '1' }, { a: 'y', b: '1' }), list({ a: 'y', b: '2' })] },
    },
    '{{a}}{{b}}',
    ['x1', 'y2'],
  ],
  [
    'a merge over clusters',
    { merge: { mergeKeys: ['server'], generators: [{ clusters: { values: { b: '1' } } }, list({ 'values.b': '2' })] } },
    'v{{values.b}}',
    ['v1', 'v2'],
  ],
])('the names of the Applications that come from %s', async (_, generator, name, expected) => {
  const { targets } = await snapshotOf({
    ...tree,
    'set.yaml': applicationSet([generator], name, { path: 'apps/shop' }),
  });
  const names = targets.repository.appliers.map((applier) => applier.name.text);
  expect(names).toHaveLength(expected.length);
  expect(new Set(names)).toEqual(new Set(expected));
});

test('parameters are filled in inside lists', async () => {
  const set = applicationSet([list({ app: 'shop' })], 'all', undefined, {
    sources: [{ repoURL: 'https://example.com/acme/gitops.git', path: 'apps/{{app}}' }],
  });
  const files = { 'set.yaml': set, 'apps/shop/db.yaml': externalSecret(), 'apps/blog/db.yaml': externalSecret() };
  const applied = (await snapshotOf(files)).resources.filter((each) => each.applied === 'always');
  expect(applied.map(({ file }) => file)).toEqual(['apps/shop/db.yaml']);
});
