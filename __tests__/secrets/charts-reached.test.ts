import { expect, test } from 'vitest';
import { remoteCharts } from '../../src/render/remote-charts';
import { chartsReached } from '../../src/secrets/charts-reached';
import { externalSecret, manifest } from '../support/manifests';
import { release } from '../support/readers';
import { consumerOf, fetching } from '../support/secrets';
import { changeOf } from './support';

const files = {
  'web/source.yaml': manifest('source.toolkit.fluxcd.io/v1', 'HelmRepository', {
    name: 'charts',
    spec: { url: 'https://charts.example.com' },
  }),
  'web/release.yaml': release({ login: 'db' }),
  'db/db.yaml': externalSecret(),
  'jobs/old.yaml': consumerOf('web-redis', { name: 'old' }),
};
const usingStore = (name) => externalSecret({ name: 'mail', spec: { secretStoreRef: { name } } });
const withCharts = (side) => ({ ...side, rendering: { remote: remoteCharts(side.targets.repository, () => true) } });

test.each([
  ['changes its values', { 'web/release.yaml': release({ login: 'db', replicas: 2 }) }, 1],
  ['changes a Secret that its values name', { 'db/db.yaml': externalSecret({ spec: fetching('user') }) }, 1],
  ['only rewrites the file of that Secret', { 'db/db.yaml': externalSecret() }, 0],
  ['adds a Secret that is named after it', { 'db/new.yaml': externalSecret({ name: 'web-admin' }) }, 1],
  ['adds one that only starts alike', { 'db/new.yaml': externalSecret({ name: 'webmail' }) }, 0],
  ['reads a Secret that is named after it', { 'jobs/new.yaml': consumerOf('web-redis') }, 1],
  ['stops reading such a Secret', { 'jobs/old.yaml': consumerOf('cache', { name: 'old' }) }, 0],
  ['uses a store that is named after it', { 'db/new.yaml': usingStore('web-store') }, 0],
])('how many remote charts are pulled for a change that %s', async (_, changes, expected) => {
  const change = await changeOf(files, changes);
  expect(chartsReached({ ...change, base: withCharts(change.base), head: withCharts(change.head) }).size).toBe(
    expected,
  );
});
