import type { Behaviour, ClearField, CloudSecret } from '../../../secrets/behaviour';
import { commonSecretFields, matchesOf } from '../../../secrets/parts';
import { isOpen, lacks, listAt, type Path, textAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { innerPushSpec, innerSpec, storeKinds } from '../spec';
import { referencesOf } from './references';
import { clusterExternalSecretOutput, externalSecretOutput } from './target';

const under = (prefix: Path, paths: readonly Path[]): Path[] => paths.map((path) => [...prefix, ...path]);

const templateFields: Path[] = [['data'], ['stringData'], ['templateFrom', '*', 'literal']];
const requestFields: Path[] = [['headers'], ['body'], ['url']];
const vaultFields: Path[] = [['parameters'], ['getParameters'], ['provider', 'headers']];

/** Credentials that a store may hold inline. */
const inlineCredentials: Path[] = under(
  ['spec', 'provider'],
  [
    ...['apiKey', 'certificateKey', 'clientSecret'].map((field) => ['beyondtrust', 'auth', field, 'value']),
    ['delinea', 'clientSecret', 'value'],
    ['scaleway', 'secretKey', 'value'],
    ['secretserver', 'password', 'value'],
    ['secretserver', 'token', 'value'],
  ],
);
const storeFields: Path[] = under(
  ['spec', 'provider'],
  [
    ['*', '*', 'value'],
    ['*', 'auth', '*', 'value'],
    ['*', 'headers'],
    ['fake', 'data'],
    ['vault', 'auth', 'appRole', 'roleId'],
    ...under(['webhook'], requestFields),
  ],
);
const clearStoreFields: ClearField[] = inlineCredentials.map((pattern) => ({ pattern }));

const secretFields: Record<string, Path[]> = {
  ExternalSecret: under(['spec', 'target', 'template'], templateFields),
  ClusterExternalSecret: under([...innerSpec, 'target', 'template'], templateFields),
  PushSecret: under(['spec', 'template'], templateFields),
  ClusterPushSecret: under([...innerPushSpec, 'template'], templateFields),
  SecretStore: storeFields,
  ClusterSecretStore: storeFields,
  Fake: [['spec', 'data']],
  Webhook: under(['spec'], requestFields),
  VaultDynamicSecret: under(['spec'], vaultFields),
  STSSessionToken: [['spec', 'requestParameters', 'tokenCode']],
  GeneratorState: [
    ['spec', 'state'],
    ['spec', 'resource'],
  ],
  ClusterGenerator: under(
    ['spec', 'generator', '*'],
    [['data'], ['requestParameters', 'tokenCode'], ...requestFields, ...vaultFields],
  ),
};

const pushedAt =
  (spec: Path) =>
  ({ value }: Resource): CloudSecret[] => {
    if (textAt(value, ...spec, 'deletionPolicy') !== 'Delete') return [];
    const references = listAt(value, ...spec, 'secretStoreRefs');
    const named = references.flatMap((reference) => {
      const name = lacks(reference, 'labelSelector') && textAt(reference, 'name');
      const kind = lacks(reference, 'kind') ? 'SecretStore' : textAt(reference, 'kind');
      return name && kind ? `${kind} ${name}` : [];
    });
    const stores = named.length && named.length === references.length && !isOpen(references) ? named : undefined;
    return matchesOf(value, [...spec, 'data', '*', 'match', 'remoteRef']).flatMap(({ path, value: remote }) => {
      const [key, property] = [textAt(remote, 'remoteKey'), textAt(remote, 'property')];
      if (!key) return [];
      return {
        id: `${key}\0${property ?? ''}`,
        title: `${property ? `property \`${property}\` of ` : ''}the secret \`${key}\` at the provider`,
        path: [...path, 'remoteKey'],
        stores,
        restorable: true,
        howToKeep: 'To keep it, set `deletionPolicy: None` in an earlier change.',
      };
    });
  };

const addressField =
  /^(?:path|server|region|service|version|role|project(?:ID)?|vaultUrl|(?:remoteN|n)amespace|config|environment)$/;
const accessField = /^(?:auth|ca[A-Z]|tls|connectHost|serviceAccountRef|identityId|secrets$)/;
const tuningField = /^(?:cache|timeout|retry|readYourWrites|forwardInconsistent|checkAndSet|secretsManager$)/;

function bearingOf({ kind }: Resource, path: Path): 'address' | 'content' | 'access' | undefined {
  if (!storeKinds.includes(kind)) return 'content';
  const [, part, , field = '', ...below] = path.map(String);
  if (part !== 'provider' || tuningField.test(field)) return undefined;
  if (accessField.test(field) || below.includes('caProvider')) return 'access';
  return addressField.test(field) && !below.length ? 'address' : 'content';
}

export const behaviour: Behaviour = {
  secretFields: Object.fromEntries(
    Object.entries(secretFields).map(([kind, fields]) => [kind, [...fields, ...commonSecretFields]]),
  ),
  clearFields: {
    ExternalSecret: [{ pattern: ['spec', 'target', 'template', 'data', '*'], mixed: true }],
    ClusterExternalSecret: [{ pattern: [...innerSpec, 'target', 'template', 'data', '*'], mixed: true }],
    SecretStore: clearStoreFields,
    ClusterSecretStore: clearStoreFields,
  },
  writes: { ExternalSecret: [externalSecretOutput], ClusterExternalSecret: [clusterExternalSecretOutput] },
  deletesInCloud: { PushSecret: pushedAt(['spec']), ClusterPushSecret: pushedAt(innerPushSpec) },
  references: referencesOf,
  bearingOf,
  clusterScoped: ['ClusterExternalSecret', 'ClusterGenerator', 'ClusterPushSecret', 'ClusterSecretStore'],
};
