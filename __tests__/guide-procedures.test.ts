import { expect, test } from 'vitest';
import { guide } from '../src/run/upgrade-guide';
import { csi, sopsSecret } from './support/operator-manifests';
import { directoryWith } from './support/repository';

const stagesFor = async (operator, from, to, resource) =>
  JSON.stringify((await guide({ cwd: directoryWith({ 'db.yaml': resource }), operator, from, to })).stages);

test('going back across sops-secrets-operator 0.3.0 orphans the Secrets before the CRD goes', async () => {
  const stages = await stagesFor('sops-secrets-operator', '0.21.1', '0.2.2', sopsSecret({}));
  expect(stages).toMatch(/--cascade=orphan.*kubectl delete crd/);
});

test('with no chart to read, a class that syncs a Secret is told of syncSecret', async () => {
  const stagesWith = (secretObjects) =>
    stagesFor('secrets-store-csi-driver', '0.0.22', '0.0.23', {
      ...csi.vault([], {}, { secretObjects }),
      apiVersion: 'secrets-store.csi.x-k8s.io/v1alpha1',
    });
  expect(await stagesWith([{ secretName: 'db' }])).toContain('syncSecret.enabled');
  expect(await stagesWith(undefined)).not.toContain('syncSecret.enabled');
});
