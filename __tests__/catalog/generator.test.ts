import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openClone } from '../../scripts/catalog/clone';
import { digestOf } from '../../scripts/catalog/read-release';
import { updateCatalog } from '../../scripts/catalog/update';
import { openCatalog } from '../../src/catalog/catalog';
import { atLeastOneOf } from '../../src/catalog/constraints';
import { onePasswordOperator as operator } from '../../src/operators/onepassword-operator';
import { itemCrd, text, version } from '../support/crds';
import { commit, directoryWith, git, repositoryWith } from '../support/repository';

const upstream = {
  repository: 'example/operator',
  tagPrefix: 'v',
  crdPaths: ['crds/'],
  chart: { from: 'tags', tagPrefix: 'v', directory: 'chart' },
};
const rule = 'has(self.itemPath) || has(self.note)';

/** A catalog that holds 1.0.0, and a clone to which `publish` adds releases. */
function setUp() {
  const [clone, directory] = [repositoryWith({}), directoryWith()];
  const publish = (release, crd) => {
    commit(clone, { 'crds/item.yaml': crd, 'chart/Chart.yaml': { version: `1${release}`, appVersion: `v${release}` } });
    git(clone, 'tag', `v${release}`);
  };
  const update = (more = {}, replace = false) =>
    updateCatalog({
      operator,
      upstream: { ...upstream, ...more },
      directory,
      source: openClone(clone, upstream),
      replace,
    });
  const read = (name) => readFileSync(join(directory, name), 'utf8');
  publish('1.0.0', itemCrd());
  update({}, true);
  return { publish, update, read, history: () => read('OnePasswordItem.onepassword.com.json') };
}

test('a new release adds its chart, and a line for each field that changed', () => {
  const { publish, update, read, history } = setUp();
  const before = history().split('\n');
  publish('1.1.0-rc.1', itemCrd());
  publish('1.1.0', itemCrd([version('v1', { fields: { about: text({ description: 'Some prose.' }) } })]));

  expect(update()).toEqual({ releases: ['1.1.0'], charts: ['11.1.0'], passedOver: [] });
  expect(
    history()
      .split('\n')
      .filter((line) => !before.includes(line)),
  ).toEqual(['\t\t\t"$.spec.about": {"1.1.0..":{"type":"string"}},']);
  expect(openCatalog(read).charts).toEqual({ '11.0.0': '1.0.0', '11.1.0': '1.1.0' });
  expect(update().releases).toEqual([]);
});

test('a backport takes its place among the recorded releases', () => {
  const { publish, update, read } = setUp();
  publish('1.1.0', itemCrd());
  update();
  publish('1.0.1', itemCrd([version('v1', { fields: { note: text() } })]));
  update();
  expect(openCatalog(read).releasesWithField('onepassword.com', 'OnePasswordItem', 'v1', ['spec', 'note'])).toEqual([
    '1.0.1',
  ]);
});

test('a CEL rule stops it until the rule is stated, and its source is not kept', () => {
  const { publish, update, history } = setUp();
  const before = history();
  publish('1.1.0', itemCrd([version('v1', { spec: { 'x-kubernetes-validations': [{ rule }] } })]));
  expect(() => update()).toThrow(`constraints['${digestOf(rule)}']`);
  expect(history()).toBe(before);

  update({ constraints: { [digestOf(rule)]: atLeastOneOf('itemPath', 'note') } });
  expect(history()).toContain('must have `itemPath` or `note`');
  expect(history()).not.toContain('self.');
});

test('a new release whose CRDs have moved stops it', () => {
  const { publish, update } = setUp();
  publish('1.1.0', null);
  expect(() => update()).toThrow('1.1.0: no CRD');
});
