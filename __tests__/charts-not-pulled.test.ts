import { expect, test } from 'vitest';
import { manifest } from './support/manifests';
import { checkChange } from './support/repository';

const release = (chart, version, more = {}) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    name: 'db',
    spec: { chart: { spec: { chart, version, sourceRef: { kind: 'HelmRepository', name: 'charts' } } }, ...more },
  });
const flux = (...args) => ({ 'db/release.yaml': release(...args) });
const wrapper = {
  'shop/Chart.yaml': {
    apiVersion: 'v2',
    name: 'shop',
    version: '0.1.0',
    dependencies: [{ name: 'postgresql', version: '1.0.0', repository: 'https://charts.example.com' }],
  },
  'shop/values.yaml': { replicas: 1 },
};

test.each([
  ['its version', flux('postgresql', '1.0.0'), flux('postgresql', '2.0.0'), ['db/release.yaml']],
  ['its values', flux('postgresql', '1.0.0'), flux('postgresql', '1.0.0', { values: { a: 1 } }), ['db/release.yaml']],
  ['only how often Flux looks', flux('postgresql', '1.0.0'), flux('postgresql', '1.0.0', { interval: '1h' }), []],
  ["the version of an operator's chart", flux('external-secrets', '0.17.0'), flux('external-secrets', '0.18.0'), []],
  ['the values of a dependency', wrapper, { 'shop/values.yaml': { postgresql: { a: 1 } } }, ['shop/Chart.yaml']],
  ['only the values of its parent', wrapper, { 'shop/values.yaml': { replicas: 2 } }, []],
])('whether a remote chart is listed as not checked after a change to %s', async (_, base, changes, files) => {
  const { notChecked } = await checkChange(base, changes);
  expect(notChecked.filter(({ reason }) => reason.includes('--pull-charts')).map(({ file }) => file)).toEqual(files);
});
