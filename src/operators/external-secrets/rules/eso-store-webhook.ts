import {
  fieldName,
  isMapping,
  lacks,
  listAt,
  type Mapping,
  type Path,
  type Value,
  valueAt,
} from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isFilled, isPinnedIn } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { isBrokenRegexp } from '../../../util/go/regexp';
import { releasesSince, storeKinds } from '../spec';
import { providerOf } from '../stores';

/** As `provider.field...`, the references that a ClusterSecretStore must give a namespace. */
const needsNamespace =
  /^(akeyless\.authSecretRef\.(secretRef\.access(ID|Type)$|kubernetesAuth\.secretRef)|(alibaba|chef|dvls|gitlab|ibm|onepassword)\.auth\.(secretRef|SecretRef)\.|(barbican|doppler|onboardbase|onepasswordSDK|oracle)\.auth\.|keepersecurity\.authRef|beyondtrustworkloadcredentials\.auth\.|(vault|openBao|kubernetes\.server|infisical)\.caProvider)/;

/** The same before 0.7.2, when these providers learnt to look in the namespace of each ExternalSecret. */
const onceNeededNamespace =
  /^(aws\.auth|gcpsm\.auth\.(secretRef|workloadIdentity)\.|azurekv\.(authSecretRef\.client(Id|Secret)|serviceAccountRef))/;

/** The other references whose namespace the webhook looks at. Elsewhere the field is passed over. */
const mayLeaveNamespaceOut =
  /^(vault\.(auth\.(?!gcp)|tls)|(openBao|conjur|kubernetes|cloudrusm|volcengine)\.auth|(delinea|fortanix|pulumi|scaleway|secretserver)\.|infisical\.auth\.universalAuth)/;

export const esoStoreWebhook: Rule = {
  id: 'eso-store-webhook',
  summary: 'A store passes the schema, but its credential reference or namespace pattern is rejected',
  severity: 'error',
  effect: 'fails',
  kinds: storeKinds,
  resource(store, report, snapshot) {
    listAt(store.value, 'spec', 'conditions').forEach((condition, at) => {
      listAt(condition, 'namespaceRegexes').forEach((pattern, index) => {
        if (typeof pattern !== 'string' || !isBrokenRegexp(pattern)) return;
        report({
          site: store.siteOf(['spec', 'conditions', at, 'namespaceRegexes', index]),
          message: `The webhook rejects ${store.title} because this is not a regular expression that Go reads.`,
          advice: 'Write it in RE2 syntax: `.*` for any text, and no look-around.',
        });
      });
    });

    const provider = store.version === 'v1alpha1' ? undefined : providerOf(store);
    if (!provider) return;
    const settings = valueAt(store.value, 'spec', 'provider', provider.name);
    const judge = store.kind === 'SecretStore' ? foreignNamespace : missingNamespace;
    for (const [path, reference] of referencesIn(settings, [provider.name])) {
      const problem = judge(store, fieldName(path), reference);
      const field = ['spec', 'provider', ...path];
      if (problem && !snapshot.validator.isInvalidAt(store, ...field))
        report({ site: store.siteOf([...field, 'namespace']), ...problem });
    }
  },
};

/** The mappings under a provider that name a Secret, ConfigMap or ServiceAccount. */
function referencesIn(value: Value | undefined, path: Path): [Path, Mapping][] {
  if (!isMapping(value)) return [];
  if (path.length > 1 && isFilled(value, 'name')) return [[path, value]];
  return Object.entries(value).flatMap(([key, child]) => referencesIn(child, [...path, key]));
}

function missingNamespace(store: Resource, field: string, reference: Mapping): Omit<Problem, 'site'> | undefined {
  if (store.partial || !lacks(reference, 'namespace')) return undefined;
  const isOld = onceNeededNamespace.test(field) && store.version !== 'v1' && isPinnedIn(store, '<0.7.2');
  if (!isOld && !needsNamespace.test(field)) return undefined;
  return {
    message: `${store.title} has no \`namespace\` in \`${field}\`. This provider needs one in a cluster store, so nothing syncs through it.`,
    advice: 'Add the namespace of the object that it refers to.',
    releases: isOld ? '<0.7.2' : undefined,
  };
}

function foreignNamespace(store: Resource, field: string, { namespace }: Mapping): Omit<Problem, 'site'> | undefined {
  if (typeof namespace !== 'string' || !/auth|ref\b|caProvider/i.test(field)) return undefined;
  const isChecked =
    !field.endsWith('caProvider') &&
    [needsNamespace, onceNeededNamespace, mayLeaveNamespaceOut].some((each) => each.test(field));
  const own = store.appliedNamespace;
  if (own && own !== namespace) {
    return {
      message:
        `\`${field}\` of ${store.title} points into the namespace \`${namespace}\`, and a SecretStore reads only its own. ` +
        (isChecked ? 'The webhook rejects it.' : `It will look in \`${own}\`, if it is accepted at all.`),
      advice: 'Keep the credentials beside the store and remove `namespace`, or use a ClusterSecretStore.',
      severity: isChecked ? 'error' : 'warning',
    };
  }
  if (!isChecked || !releasesSince(store, '0.9.20') || !isPinnedIn(store, '<0.9.20')) return undefined;
  return {
    message: `Before 0.9.20 the webhook rejects ${store.title} for any \`namespace\` in \`${field}\`, even its own.`,
    advice: 'Remove `namespace`.',
    releases: '<0.9.20',
  };
}
