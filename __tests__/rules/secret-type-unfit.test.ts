import { expect, test } from 'vitest';
import { externalSecret, manifest } from '../support/manifests';
import { deployment, findingsOfRule, podSpec, severities } from '../support/secrets';

const found = findingsOfRule('secret-type-unfit');
const imagePullSecrets = [{ name: 'db' }];
const typed = (type) => externalSecret({ spec: { target: { template: { type } } } });

test.each([
  ['a pod', deployment(podSpec({}, { imagePullSecrets }))],
  ['a service account', manifest('v1', 'ServiceAccount', { imagePullSecrets })],
])('%s needs a Docker config', async (_, reader) => {
  expect(severities(await found({ 'app.yaml': [externalSecret(), reader] }))).toEqual(['warning']);
  expect(await found({ 'app.yaml': [typed('kubernetes.io/dockerconfigjson'), reader] })).toEqual([]);
  expect(await found({ 'app.yaml': [typed('${TYPE}'), reader] })).toEqual([]);
});
