import { expect, test } from 'vitest';
import { externalSecret, secret } from '../support/manifests';
import { cloudSecret, cloudVersion, fetching, findingsOfRule, sealedSecret, vaultSecret } from '../support/secrets';

const found = findingsOfRule('immutable-changed');
const frozen = (fields) => secret({ immutable: true, ...fields });
const typed = (type) => externalSecret({ spec: { target: { template: { type } } } });
const replicas = (location) => ({ replication: { userManaged: { replicas: [{ location }] } } });
const forced = { annotations: { 'kustomize.toolkit.fluxcd.io/force': 'enabled' } };
const refused = [{ severity: 'error', effect: 'refused' }];
const fails = [{ severity: 'error', effect: 'fails' }];

test.each([
  ['a new type', secret(), secret({ type: 'acme/token' }), refused],
  ['new data', frozen({ stringData: { host: 'a' } }), frozen({ stringData: { host: 'b' } }), refused],
  ['a removed data key', frozen({ data: { host: 'YQ==' } }), frozen(), refused],
  ['an unset flag', frozen(), secret(), refused],
  [
    'a variable',
    frozen({ stringData: { host: 'a' } }),
    frozen({ stringData: { host: '${HOST}' } }),
    [{ severity: 'warning' }],
  ],
  ["an operator's new type", externalSecret(), typed('acme/token'), fails],
  [
    'an immutable target that the release tries to update',
    ...['a', 'b'].map((key) => externalSecret({ spec: { ...fetching(key), target: { immutable: true } } })),
    fails,
  ],
  [
    'a resealed immutable Secret',
    ...['AgBa', 'AgBb'].map((password) => sealedSecret({ encryptedData: { password }, template: { immutable: true } })),
    [{ severity: 'warning' }],
  ],
  ['a new resourceID', cloudSecret(), cloudSecret({ resourceID: 'other' }), fails],
  ['a new replica location', cloudSecret(replicas('us-east1')), cloudSecret(replicas('us-west1')), fails],
  ["a version's new secret", cloudVersion(), cloudVersion({ secretRef: { name: 'other' } }), fails],
  [
    'a template with other spaces',
    ...['{{.password}}', '{{ .password }}'].map((url) =>
      externalSecret({ spec: { target: { immutable: true, template: { data: { url } } } } }),
    ),
    [],
  ],
  [
    'a type that never reaches the Secret',
    ...[{}, { template: { type: 'acme/token' } }].map((target) =>
      externalSecret({ spec: { refreshInterval: '0', target } }),
    ),
    [],
  ],
  ['the default type, spelt out', secret(), secret({ type: 'Opaque' }), []],
  ['the same bytes in the other map', frozen({ stringData: { host: 'a' } }), frozen({ data: { host: 'YQ==' } }), []],
  ['a removed stringData key, which stays', frozen({ stringData: { host: 'a' } }), frozen(), []],
  ['new labels', frozen(), frozen({ metadata: { labels: { team: 'shop' } } }), []],
  ['new data that becomes immutable', secret({ stringData: { host: 'a' } }), frozen({ stringData: { host: 'b' } }), []],
  ['a new name with the new type', secret(), secret({ name: 'other', type: 'acme/token' }), []],
  ['a Secret that Flux recreates', secret(), secret({ type: 'acme/token', metadata: forced }), []],
  [
    'an operator that recreates it',
    vaultSecret({ create: true }),
    vaultSecret({ create: true, type: 'acme/token' }),
    [{ severity: 'notice', effect: 'deleted' }],
  ],
  ['the default resourceID, spelt out', cloudSecret(), cloudSecret({ resourceID: 'db' }), []],
])('%s', async (_, before, after, expected) => {
  const operators = { 'vault-secrets-operator': '0.5.0', 'external-secrets': '0.17.0' };
  expect(await found({ 'db.yaml': before }, { 'db.yaml': after }, { operators })).toMatchObject(expected);
});
