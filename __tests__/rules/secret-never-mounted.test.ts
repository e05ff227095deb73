import { expect, test } from 'vitest';
import {
  consumerOf,
  csiVolume,
  deployment,
  findingsOfRule,
  podSpec,
  providerClass,
  severities,
} from '../support/secrets';

const found = findingsOfRule('secret-never-mounted');
const mounting = deployment(podSpec({}, { volumes: [csiVolume] }), { name: 'sync' });

test.each([
  ['a consumer and no mount', [consumerOf('db')], ['warning']],
  ['a mount in any pod', [consumerOf('db'), mounting], []],
  ['a consumer in another namespace', [consumerOf('db', { namespace: 'other' })], []],
  ['no consumer', [], []],
])('%s', async (_, workloads, expected) => {
  expect(severities(await found({ 'app.yaml': [providerClass(), ...workloads] }))).toEqual(expected);
});
