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
import { isBlank, isFilled, isPinnedIn } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { isBrokenRegexp } from '../../../util/go/regexp';
import { releasesSince, storeKinds } from '../spec';
import { providerOf } from '../stores';
import { lacksWebhook } from '../webhook';

/** As `provider.field...`, the references that a ClusterSecretStore must give a namespace. */
const needsNamespace =
  /^(akeyless\.authSecretRef\.(secretRef\.access(ID|Type)$|kubernetesAuth\.secretRef)|(alibaba|chef|dvls|gitlab|ibm|onepassword)\.auth\.(secretRef|SecretRef)\.|(barbican|doppler|onboardbase|onepasswordSDK|oracle)\.auth\.|keepersecurity\.authRef|beyondtrustworkloadcredentials\.auth\.|(vault|openBao|kubernetes\.server|infisical)\.caProvider|(delinea|ngrok|passworddepot|pulumi|scaleway)\..*([sS]ecretRef|credentials)$|secretserver\.(username|password|token)\.)/;

/** From which release a provider reads its `caProvider` with `FetchCACertFromSource`, which judges the namespace. */
const checksCaFrom = new Map(
  Object.entries({
    akeyless: '0.10.1',
    beyondtrustworkloadcredentials: '0.10.1',
    bitwardensecretsmanager: '0.10.1',
    conjur: '0.10.1',
    infisical: '0.10.1',
    openBao: '0.10.1',
    vault: '0.10.1',
    gitlab: '0.18.2',
    secretserver: '1.1.0',
    ovh: '2.3.0',
    passbolt: '2.4.1',
  }),
);

/** The releases, from `since` at the earliest, in which that happens to a field. A `caBundle` beside it wins. */
function caCheckedIn(store: Resource, field: string, since: string): string | undefined {
  const steps = field.split('.');
  const from = steps.pop() === 'caProvider' ? checksCaFrom.get(steps[0] ?? '') : undefined;
  return from && isBlank(store.value, 'spec', 'provider', ...steps, 'caBundle') ? `>=${from} >=${since}` : undefined;
}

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
          message: `This is not a regular expression that Go reads, so ${lacksWebhook(store) ? `nothing that it should admit syncs through ${store.title}` : `the webhook rejects ${store.title}`}.`,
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
  const isAlways = needsNamespace.test(field);
  const releases = isOld ? '<0.7.2' : isAlways ? undefined : caCheckedIn(store, field, '0.10.1');
  if (!releases && !isAlways) return undefined;
  return {
    message: `${store.title} has no \`namespace\` in \`${field}\`. This provider needs one in a cluster store, so nothing syncs through it.`,
    advice: 'Add the namespace of the object that it refers to.',
    releases,
  };
}

function foreignNamespace(store: Resource, field: string, { namespace }: Mapping): Omit<Problem, 'site'> | undefined {
  if (typeof namespace !== 'string' || !/auth|ref\b|caProvider/i.test(field)) return undefined;
  const isChecked =
    !lacksWebhook(store) &&
    !field.endsWith('caProvider') &&
    [needsNamespace, onceNeededNamespace, mayLeaveNamespaceOut].some((each) => each.test(field));
  const own = store.appliedNamespace;
  if (own && own !== namespace) {
    const caReleases = caCheckedIn(store, field, '2.4.0');
    const failsOnCa = caReleases && store.runs(caReleases) === 'always';
    const otherwise = failsOnCa ? 'Nothing syncs through it.' : `It will look in \`${own}\`, if it is accepted at all.`;
    return {
      message:
        `\`${field}\` of ${store.title} points into the namespace \`${namespace}\`, and a SecretStore reads only its own. ` +
        (isChecked ? 'The webhook rejects it.' : otherwise),
      advice: 'Keep the credentials beside the store and remove `namespace`, or use a ClusterSecretStore.',
      severity: isChecked || failsOnCa ? 'error' : 'warning',
    };
  }
  if (!isChecked || !releasesSince(store, '0.9.20') || !isPinnedIn(store, '<0.9.20')) return undefined;
  return {
    message: `Before 0.9.20 the webhook rejects ${store.title} for any \`namespace\` in \`${field}\`, even its own.`,
    advice: 'Remove `namespace`.',
    releases: '<0.9.20',
  };
}
