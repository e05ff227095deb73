import type { Behaviour, Conduct, Output, Reference } from '../../secrets/behaviour';
import { commonSecretFields, namesAt, selectorsAt, undecided } from '../../secrets/parts';
import { isMapping, listAt, type Path, textAt, Unknown, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { keysOf } from './keys';

const destination: Path = ['spec', 'destination'];
const templates: Path = [...destination, 'transformation', 'templates'];

const creating: Conduct = {
  existing: 'refuses',
  owned: true,
  recreates: true,
  deletedWithResource: true,
  deletedWhenRetargeted: true,
  retypes: '>=0.5.0',
};
const overwriting: Conduct = { ...creating, existing: 'adopts' };
const filling: Conduct = { existing: 'replaces', needsExisting: true };

function conductOf(body: Value): Conduct {
  const [create, overwrite] = ['create', 'overwrite'].map((field) => valueAt(body, ...destination, field));
  if (create instanceof Unknown || overwrite instanceof Unknown) return undecided;
  if (create !== true) return filling;
  return overwrite === true ? overwriting : creating;
}

const output: Output = {
  name: [...destination, 'name'],
  type: [...destination, 'type'],
  metadata: destination,
  keys: keysOf,
  conduct: conductOf,
  restarts: ({ kind, name }, { body }) =>
    valueAt(body, 'spec', 'hmacSecretData') !== false &&
    listAt(body, 'spec', 'rolloutRestartTargets').some(
      (target) => textAt(target, 'kind')?.replace('argo.', '') === kind && textAt(target, 'name') === name,
    ),
};

/** A reference to another of the operator's objects is `name` or `namespace/name`. */
function qualified(reference: Reference): Reference {
  const [namespace, name] = typeof reference.name === 'string' ? reference.name.split('/') : [];
  return name ? { ...reference, namespace, name } : reference;
}

const referencesOf = (resource: Resource): Reference[] => [
  ...[
    ...namesAt(resource, ['spec', 'vaultAuthRef'], 'VaultAuth'),
    ...namesAt(resource, ['spec', 'hcpAuthRef'], 'HCPAuth'),
    ...namesAt(resource, ['spec', 'vaultConnectionRef'], 'VaultConnection'),
  ].map(qualified),
  ...selectorsAt(resource, ['spec', 'vaultAuthRef'], 'VaultAuth'),
  ...selectorsAt(resource, ['spec', 'vaultAuthGlobalRef'], 'VaultAuthGlobal'),
  ...selectorsAt(resource, [...destination, 'transformation', 'transformationRefs', '*'], 'SecretTransformation'),
  ...namesAt(resource, ['spec', '*', 'secretRef']),
  ...namesAt(resource, ['spec', 'caCertSecretRef']),
];

const writers = ['VaultStaticSecret', 'VaultDynamicSecret', 'VaultPKISecret', 'HCPVaultSecretsApp'];
const requestFields: Path[] = [
  ['spec', 'headers'],
  ['spec', 'params'],
  ['spec', '*', 'headers'],
  ['spec', '*', 'params'],
  ...commonSecretFields,
];

export const behaviour: Behaviour = {
  secretFields: {
    ...Object.fromEntries(writers.map((kind) => [kind, [templates, ['spec', 'params'], ...commonSecretFields]])),
    SecretTransformation: [['spec', 'templates'], ['spec', 'sourceTemplates'], ...commonSecretFields],
    VaultAuth: requestFields,
    VaultAuthGlobal: requestFields,
    VaultConnection: requestFields,
  },
  writes: Object.fromEntries(writers.map((kind) => [kind, [output]])),
  bearingOf: ({ kind }, path) => (kind === 'VaultAuth' && path.join() === 'spec,namespace' ? 'address' : 'access'),
  references: (resource) => referencesOf(resource).filter(({ name }) => !isMapping(name)),
};
