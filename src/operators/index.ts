import type { Operator } from '../catalog/operator';
import { UsageError } from '../util/errors';
import { didYouMean, listed } from '../util/words';
import { awsSecretOperator } from './aws-secret-operator';
import { certManager } from './cert-manager';
import { configConnector } from './config-connector';
import { core } from './core';
import type { CustomOperator } from './custom';
import { describedOperator } from './describe';
import { externalSecrets } from './external-secrets';
import { kubernetesExternalSecrets } from './kubernetes-external-secrets';
import { onePasswordOperator } from './onepassword-operator';
import type { DescribedOperator } from './operator';
import { sealedSecrets } from './sealed-secrets';
import { secretsStoreCsiDriver } from './secrets-store-csi-driver';
import { sketchesBeside } from './sketches';
import { sopsSecretsOperator } from './sops-secrets-operator';
import { tuentiSecretsManager } from './tuenti-secrets-manager';
import { vaultSecretsOperator } from './vault-secrets-operator';

export const builtInOperators: readonly DescribedOperator[] = [
  core,
  awsSecretOperator,
  certManager,
  configConnector,
  externalSecrets,
  kubernetesExternalSecrets,
  onePasswordOperator,
  sealedSecrets,
  secretsStoreCsiDriver,
  sopsSecretsOperator,
  tuentiSecretsManager,
  vaultSecretsOperator,
];

/** Every operator of a run, but for those that only a CRD tells of. */
export const operatorsWith = (custom: readonly CustomOperator[] = []): DescribedOperator[] => [
  ...builtInOperators,
  ...custom.map(describedOperator),
  ...sketchesBeside(custom),
];

/** The operator that an option or the config names. */
export function operatorNamed(id: string, operators: readonly Operator[]): Operator {
  const named = operators.filter((operator) => operator !== core && !operator.isSketched);
  const operator = named.find((each) => each.id === id);
  if (operator) return operator;
  const ids = named.map((each) => each.id);
  const hint = didYouMean(id, ids) ?? `Use ${listed(ids, 'or', ids.length)}.`;
  throw new UsageError(`"${id}" is not an operator. ${hint}`);
}
