import fc from 'fast-check';
import { expect, test } from 'vitest';
import { externalSecret, secret } from './support/manifests';
import { checkChange } from './support/repository';
import * as samples from './support/secrets';

const planted = 'Zq7-tr0ub4dor';
const resources = [
  secret({ immutable: true, type: 'Opaque', data: { user: 'c2hvcA==' }, stringData: { password: planted } }),
  externalSecret({
    metadata: { labels: { 'argocd.argoproj.io/secret-type': 'repository' } },
    spec: { target: { creationPolicy: 'Orphan', template: { data: { token: planted }, metadata: { labels: {} } } } },
  }),
  externalSecret({ spec: { ...samples.generated, target: { creationPolicy: 'Merge' } } }),
  samples.certificate({ keystores: { jks: { password: planted } }, secretTemplate: { labels: {} } }),
  samples.cloudSecret({ resourceID: 'db' }),
  samples.cloudVersion({ secretData: { value: planted } }),
  samples.providerClass(),
  samples.sealedSecret({ template: { immutable: true } }),
  samples.secretDefinition({ metadata: { annotations: {} } }),
  samples.sopsSecret({ name: 'db', stringData: { password: planted } }),
  samples.vaultSecret({ create: true }, { vaultAuthRef: 'vault/db' }),
  samples.consumerOf('db'),
];

const pathsIn = (value, path = []) =>
  value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, child]) => [[...path, key], ...pathsIn(child, [...path, key])])
    : [];

function replaced(resource, path, value) {
  const copy = structuredClone(resource);
  path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
  return copy;
}

const junk = fc.constantFrom(null, '', 'text', 7, true, [], [null], [[]], {}, { constructor: {} }, '${VARIABLE}');
const damaged = (resource) =>
  fc.tuple(fc.constantFrom(...pathsIn(resource)), junk).map(([path, value]) => replaced(resource, path, value));

test('no shape of a resource crashes the shared rules or brings a value into the report', async () => {
  const revision = (seed) =>
    Object.fromEntries(
      fc
        .sample(fc.tuple(...resources.map(damaged)), { seed, numRuns: 40 })
        .map((documents, index) => [`app-${index}/all.yaml`, documents]),
    );
  const gitops = { tool: 'argocd', trackingMethod: 'label', prune: true };
  const report = await checkChange({ ...samples.config({ gitops }), ...revision(1) }, revision(2));
  expect(report.findings.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['gitops-ownership', 'two-writers', 'plaintext-secret', 'immutable-changed']),
  );
  expect(JSON.stringify(report)).not.toContain(planted);
});
