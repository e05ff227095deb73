import type { Store } from '../../../conversions/conversion';
import { Declined } from '../../../manifests/edit';
import type { Rewrite } from '../../../conversions/rewrite';
import { type Mapping, mappingAt, textAt, Unknown, type Value } from '../../../manifests/value';
import { placeholder, storeWith } from '../../external-secrets/conversions/taking-over';
import { descriptorOf } from '../descriptor';

/** The fields of a resource that move to its store. */
export const storeFields = [
  'backendType',
  'controllerId',
  'keyByName',
  'keyVaultName',
  'kvVersion',
  'projectId',
  'region',
  'roleArn',
  'vaultMountPoint',
  'vaultRole',
];

const credential = { name: placeholder, key: placeholder };

/** The environment that the chart gives the old controller, which holds what manifests leave out. */
export const environmentOf = ({ resource }: Rewrite): Mapping =>
  Object.assign({}, ...resource.installation.pins.map(({ values }) => mappingAt(values, 'env')));

function providerFor(spec: Mapping, rewrite: Rewrite): Mapping {
  const environment = environmentOf(rewrite);
  const setting = (own: Value | undefined, ...variables: string[]) =>
    own ?? variables.map((name) => textAt(environment, name)).find(Boolean) ?? placeholder;
  const aws = (service: string) => ({
    aws: {
      service,
      region: setting(spec.region, 'AWS_REGION', 'AWS_DEFAULT_REGION'),
      ...(spec.roleArn ? { role: spec.roleArn } : {}),
    },
  });

  switch (spec.backendType) {
    case 'secretsManager':
      return aws('SecretsManager');
    case 'systemManager':
      return aws('ParameterStore');
    case 'vault': {
      const mountPath = setting(spec.vaultMountPoint, 'DEFAULT_VAULT_MOUNT_POINT');
      const auth = { kubernetes: { mountPath, role: setting(spec.vaultRole, 'DEFAULT_VAULT_ROLE') } };
      const server = textAt(environment, 'VAULT_ADDR') ?? `https://${placeholder}.invalid`;
      return { vault: { server, version: Number(spec.kvVersion) === 1 ? 'v1' : 'v2', auth } };
    }
    case 'azureKeyVault':
      rewrite.doubts.push("The store's `vaultUrl` assumes Azure's public cloud.");
      return { azurekv: { vaultUrl: `https://${textAt(spec.keyVaultName) ?? placeholder}.vault.azure.net` } };
    case 'gcpSecretsManager':
      return { gcpsm: { projectID: setting(spec.projectId) } };
    case 'ibmcloudSecretsManager':
      rewrite.doubts.push('Check how IBM secrets are addressed (`keyByName`), and the shape of their values.');
      return {
        ibm: {
          serviceUrl: setting(undefined, 'IBM_CLOUD_SECRETS_MANAGER_API_ENDPOINT'),
          auth: { secretRef: { secretApiKeySecretRef: credential } },
        },
      };
    case 'akeyless': {
      const secretRef = { accessID: credential, accessType: credential, accessTypeParam: credential };
      return { akeyless: { akeylessGWApiURL: `https://${placeholder}.invalid`, authSecretRef: { secretRef } } };
    }
    case 'alicloudSecretsManager': {
      if (rewrite.reaches('>=2.0.0'))
        throw new Declined('External Secrets has no provider for Alibaba Cloud from 2.0.0');
      const secretRef = { accessKeyIDSecretRef: credential, accessKeySecretSecretRef: credential };
      return { alibaba: { regionID: placeholder, auth: { secretRef } } };
    }
    default:
      throw new Declined('its `backendType` has no counterpart in External Secrets');
  }
}

export function storeOf(rewrite: Rewrite): Store {
  const spec = descriptorOf(rewrite.resource).value;
  if (rewrite.destination.request.into)
    rewrite.doubts.push('Its backend, region and role are dropped: check that the store has the same.');
  return storeWith(rewrite, () => {
    if ([spec.backendType, spec.kvVersion, spec.keyVaultName].some((value) => value instanceof Unknown))
      throw new Declined('the settings for its store are only known at deploy time: name a store with `--into`');
    rewrite.doubts.push('External Secrets does not read the namespace annotations that limit roles and key names.');
    return { ...(spec.controllerId ? { controller: spec.controllerId } : {}), provider: providerFor(spec, rewrite) };
  });
}
