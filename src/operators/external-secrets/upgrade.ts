import { isIn } from '../../catalog/releases';
import { chained, startBackup } from '../../guide/commands';
import type { UpgradeNotes } from '../../guide/notes';
import { lacks, listAt, mappingAt, type Path, textAt, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Move, ReleaseNote } from '../../rules/upgrades/notes';
import { secondsOf } from '../../util/go/duration';
import { generatorIndexIn } from './generators';
import { syncBlockOf } from './refresh';
import { isFetching, pathIn, type Request, requestsOf, specOf, storeKinds } from './spec';
import { providerFor, storeReferenceOf } from './stores';
import { takeOver } from './take-over';
import { templateOf } from './templates';

const convertedCrds = ['externalsecrets', 'secretstores', 'clustersecretstores'].map(
  (each) => `${each}.external-secrets.io`,
);
const userPass: Path = ['spec', 'provider', 'vault', 'auth', 'userPass'];

/** The first request of a kind that goes to a store of this provider. */
const requestTo =
  (provider: string, variant: string, test: (request: Request) => boolean) =>
  (resource: Resource, { snapshot }: Move) => {
    const spec = specOf(resource);
    const request = requestsOf(spec).find((each) => {
      const found = test(each) && providerFor(resource, storeReferenceOf(spec, each).value, snapshot);
      return found && found.name === provider && found.variant === variant;
    });
    return request && pathIn(resource, ...request.path, request.field);
  };

const targetOf = (resource: Resource) => mappingAt(specOf(resource), 'target');
const isUnrefreshedOrphan = (resource: Resource): boolean =>
  targetOf(resource).creationPolicy === 'Orphan' && syncBlockOf(resource) !== undefined;

const regeneration: ReleaseNote = {
  releases: '>=0.16.2',
  text: 'In 0.16.2 the hash of a Secret changes, so the operator syncs it once more and its generator makes a new value, even with `refreshInterval: 0`.',
  leaving:
    'Below 0.16.2 the hash of a Secret is another, so the operator syncs it once more and its generator makes a new value.',
  advice:
    'Save the value to a provider and read it from there first, or set `target.immutable: true` and go straight to 0.19.1 or later.',
  affects(resource, { to }) {
    // From 0.11.0 to 0.19.0 the operator tries to update an immutable Secret, and fails on the new value.
    const isLeftAlone = targetOf(resource).immutable === true && isIn(to, '<0.11.0 || >=0.19.1');
    if (isLeftAlone || (isUnrefreshedOrphan(resource) && isIn(to, '>=0.18.1'))) return undefined;
    const index = generatorIndexIn(specOf(resource));
    return index < 0 ? undefined : pathIn(resource, 'dataFrom', index, 'sourceRef', 'generatorRef');
  },
  finding: {
    effect: 'wrong',
    // A value that is drawn anew every hour anyway is not meant to last.
    severity(_move, resource) {
      const spec = resource ? specOf(resource) : {};
      if (spec.refreshPolicy === 'OnChange' || (resource && syncBlockOf(resource))) return 'error';
      return (secondsOf(textAt(spec, 'refreshInterval') ?? '1h') ?? Infinity) >= 24 * 3600 ? 'warning' : 'notice';
    },
  },
};

const notes: ReleaseNote[] = [
  {
    releases: '>=0.7.0',
    text: 'From 0.7.0 the values in `template.metadata` are rendered as templates.',
    advice: 'Escape any `{{` that must stay as it is.',
    affects: (resource) =>
      resource.version !== 'v1alpha1' && JSON.stringify(templateOf(resource).metadata ?? '').includes('{{')
        ? pathIn(resource, 'target', 'template', 'metadata')
        : undefined,
    finding: { effect: 'wrong', severity: 'warning' },
  },
  {
    releases: '>=0.9.0',
    text: 'From 0.9.0 Parameter Store honours `version`, which it used to ignore, so the Secret goes back to that version.',
    advice: 'Remove `version`, or set the one that is in use.',
    affects: requestTo('aws', 'ParameterStore', ({ item, field }) => valueAt(item, field, 'version') !== undefined),
    finding: { effect: 'wrong', severity: 'warning' },
  },
  {
    releases: '>=0.9.19',
    text: 'From 0.9.19 a template that uses a key which was not fetched fails the sync. It used to write `<no value>`.',
    advice: 'Keys from `dataFrom` cannot be checked here, so look for `<no value>` in these Secrets.',
    when: 'cluster',
    affects: (resource) =>
      listAt(specOf(resource), 'dataFrom').length && templateOf(resource).data
        ? pathIn(resource, 'target', 'template')
        : undefined,
  },
  {
    releases: '>=0.12.0',
    text: 'From 0.12.0 `find` on AWS Secrets Manager needs the permission `secretsmanager:BatchGetSecretValue`.',
    advice: "Add it to the operator's role.",
    when: 'cluster',
    affects: requestTo('aws', 'SecretsManager', ({ field }) => field === 'find'),
    finding: { effect: 'fails', severity: 'warning' },
  },
  {
    releases: '>=0.12.0',
    text: 'From 0.12.0 a PushSecret to Google Secret Manager takes its `metadata` in a new form, with `apiVersion`, `kind` and `spec`.',
    advice: 'Rewrite it in the same pull request.',
    when: 'with',
    affects(resource, { snapshot }) {
      const index = listAt(resource.value.spec, 'data').findIndex(
        (item) => !lacks(item, 'metadata') && lacks(item, 'metadata', 'apiVersion'),
      );
      const toGoogle = () =>
        listAt(resource.value.spec, 'secretStoreRefs').some(
          (store) => providerFor(resource, store, snapshot)?.name === 'gcpsm',
        );
      return resource.kind === 'PushSecret' && index >= 0 && toGoogle()
        ? ['spec', 'data', index, 'metadata']
        : undefined;
    },
    finding: { effect: 'fails', severity: 'warning' },
  },
  {
    releases: '>=0.14.3',
    text: "In 0.14.3 the default mount of Vault's `userPass` login changes from `user` to `userpass`.",
    advice: 'Set `path: user` to keep the old one.',
    affects: ({ kind, value }) =>
      storeKinds.includes(kind) && valueAt(value, ...userPass) && lacks(value, ...userPass, 'path')
        ? userPass
        : undefined,
    finding: {
      effect: 'fails',
      severity: 'warning',
      fix: (resource) => ({
        safety: 'safe',
        description: 'Spell out the mount that has been the default.',
        edits: [{ op: 'set', site: resource.siteOf([...userPass, 'path']), value: 'user' }],
      }),
    },
  },
  {
    releases: '>=0.16.0',
    text: '0.16.0 removes template engine v1. An object that began as `v1alpha1` keeps `engineVersion: v1` in the cluster though Git does not show it, and stops syncing.',
    advice: 'Set `engineVersion: v2` in the manifest of each one that this lists.',
    when: 'cluster',
    applies({ snapshot }) {
      const { cluster } = snapshot.settings;
      if (!cluster || cluster.unreadKinds.size) return true;
      return cluster.objects.some((object) => textAt(object, 'spec', 'target', 'template', 'engineVersion') === 'v1');
    },
    affects: (resource) =>
      isFetching(resource) && !lacks(targetOf(resource), 'template') && templateOf(resource).engineVersion !== 'v2'
        ? pathIn(resource, 'target', 'template')
        : undefined,
    commands: [
      `kubectl get ${convertedCrds[0]} --all-namespaces --output 'jsonpath={range .items[?(@.spec.target.template.engineVersion=="v1")]}{.metadata.namespace}/{.metadata.name}{"\\n"}{end}'`,
    ],
  },
  {
    releases: '>=0.16.0',
    text: 'From 0.16 the CRDs have no conversion webhook, and a server-side apply of them is refused while the old one is set.',
    advice: 'If yours are applied that way, remove the webhook just before the upgrade.',
    when: 'cluster',
    applies: ({ snapshot, pins }) =>
      snapshot.settings.cluster?.crds.length
        ? snapshot.settings.cluster.crds.some((crd) => textAt(crd, 'spec', 'conversion', 'strategy') === 'Webhook')
        : !pins.some(({ crds }) => crds?.gitops.serverSideApply === false),
    // Without the webhook, an object that is still stored as `v1alpha1` would be misread.
    commands: chained(
      startBackup,
      `kubectl get crd ${convertedCrds.join(' ')} --output json > "$backup/crds.json"`,
      `stored=$(kubectl get --filename "$backup/crds.json" --output 'jsonpath={..storedVersions}')`,
      `case $stored in *v1alpha1*) echo 'Some objects are still stored as v1alpha1' >&2; false;; esac`,
      `kubectl patch --filename "$backup/crds.json" --type json --patch '[{"op":"replace","path":"/spec/conversion","value":{"strategy":"None"}}]'`,
    ),
  },
  regeneration,
  {
    releases: '>=0.18.1',
    text: 'From 0.18.1 an `Orphan` Secret that never refreshes is not made again if someone deletes it.',
    advice: 'Keep a copy of it, or give it a `refreshInterval`.',
    when: 'with',
    affects: (resource) => (isUnrefreshedOrphan(resource) ? pathIn(resource, 'target', 'creationPolicy') : undefined),
    finding: { effect: 'advice', severity: 'notice' },
  },
  {
    releases: '>=0.19.0',
    text: 'From 0.19.0 the store CRDs are too large for a client-side apply, so the API server refuses them and the upgrade stalls.',
    advice: 'Under Argo CD add the sync option `ServerSideApply=true`; with kubectl add `--server-side`.',
    when: 'with',
    applies: ({ pins }) =>
      !pins.some(({ crds }) => crds?.gitops.serverSideApply || /flux|helm|terraform/.test(crds?.gitops.tool ?? '')),
  },
  {
    releases: '>=2.0.0',
    text: '2.0.0 removes the providers `alibaba` and `device42`.',
    advice: 'Move these stores to another provider, or stay on 1.3.2.',
    // On `v1` the schema finds them.
    affects: ({ value, version }) => {
      const removed = ['alibaba', 'device42'].find((name) => valueAt(value, 'spec', 'provider', name));
      return removed && version !== 'v1' ? ['spec', 'provider', removed] : undefined;
    },
  },
  {
    releases: '>=2.3.0',
    text: 'From 2.3.0 the CRD fills in `nullBytePolicy`, which Argo CD can show as a lasting difference.',
    advice: 'If it does, turn on server-side diff or write the field out.',
    when: 'with',
    applies: ({ resources }) =>
      resources.some((resource) => isFetching(resource) && resource.target.gitops.tool === 'argocd'),
  },
  {
    releases: '>=2.3.0',
    text: "From 2.3.0 a `target.manifest` object with no template gets all of the ExternalSecret's labels and annotations.",
    advice: 'List the wanted ones under `target.template.metadata`.',
    affects: (resource) =>
      targetOf(resource).manifest && lacks(targetOf(resource), 'template')
        ? pathIn(resource, 'target', 'manifest')
        : undefined,
    finding: { effect: 'drift', severity: 'notice' },
  },
];

export const upgrade: UpgradeNotes = {
  bridges: [
    { older: 'v1alpha1', newer: 'v1beta1', first: '0.5.0', last: '0.15.1' },
    { older: 'v1beta1', newer: 'v1', first: '0.16.0', last: '0.16.2' },
  ],
  notes,
  takeOver,
  healthy: 'shows `READY` as `True`',
};
