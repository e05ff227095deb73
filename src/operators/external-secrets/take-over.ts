import { catalogOf } from '../../catalog/catalog';
import {
  type Address,
  addressOf,
  blanksIn,
  chained,
  defineEach,
  defineRunning,
  dropFinalizers,
  eachOf,
  orphanObjects,
  restartOperator,
  saveObjects,
  startBackup,
  stopOperator,
  wordFor,
} from '../../guide/commands';
import { crdNameOf } from '../../guide/crd-steps';
import type { Stage, Step } from '../../guide/guide';
import type { TakeOver, TakeOverSteps } from '../../guide/notes';
import { amountOf } from '../../guide/verdict';
import { textAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { writersOf } from '../../secrets/writer';
import { directoryOf } from '../../tree/paths';
import { groupBy, unique, uniqueBy } from '../../util/collections';
import { count, listed, shellWord } from '../../util/words';
import { clusterStoresIn } from './conversions/copied-values';

/** A Secret that changes hands, in one place where it is deployed. */
interface Handed extends Address {
  readonly old: Resource;
  readonly store: { readonly kind: string | undefined; readonly name: string | undefined };
  /** The first secret that it reads in the store. */
  readonly key: string | undefined;
}

/** The steps in which External Secrets takes Secrets over from another operator, so that none is ever missing. */
export function takeOver(facts: TakeOver): TakeOverSteps {
  const { successors, leftOut, conversion, differences, handOver } = facts;
  const olds = [...successors.keys()];
  const [first] = olds;
  if (!first) {
    const verdict = 'None of its resources here can be converted as they are.';
    const stages: Stage[] = leftOut.length
      ? [{ where: 'pull request', title: 'Clear what is in the way', steps: leftOut }]
      : [];
    return { verdict, stages, dangers: [], verify: [], rollBack: [] };
  }
  const secrets = [...successors].flatMap(([old, values]) =>
    values.map(({ metadata, spec }): Handed => {
      const name = textAt(spec, 'target', 'name') ?? textAt(metadata, 'name');
      const store = { kind: textAt(spec, 'secretStoreRef', 'kind'), name: textAt(spec, 'secretStoreRef', 'name') };
      return { old, namespace: old.appliedNamespace, name, store, key: textAt(spec, 'data', 0, 'remoteRef', 'key') };
    }),
  );
  const { operator, group, kind, installation } = first;
  const definition =
    operator.upstream && catalogOf(operator.id).definitionAt(group, kind, installation.releases.at(-1) ?? '');
  const crd = definition && crdNameOf(definition);
  const stay = unique(leftOut.flatMap(({ files = [] }) => files)).length;

  return {
    verdict: `${amountOf(olds)} can be converted${stay ? `, and those in ${count(stay, 'file')} cannot` : ''}. Hand the Secrets over in this order, and none is ever missing.`,
    dangers: [
      {
        text: `Merging the conversion by itself: pruning a ${kind} deletes ${crd ? 'its Secret' : 'it'}.`.replace(
          / a (?=[AE])/,
          ' an ',
        ),
      },
    ],
    stages: [
      ...storeStage(facts, secrets),
      {
        where: 'pull request',
        title: 'Convert the manifests, but do not merge yet',
        steps: [
          {
            text: 'Keep this guide, which cannot be made from the converted files. `check` will report `secret-replaced`: the next stage prevents that.',
            commands: [conversion.command],
            files: conversion.files,
          },
          // What holds for every file needs no list.
          ...differences.map((step) =>
            step.files?.length === unique(olds.map(({ file }) => file)).length ? { text: step.text } : step,
          ),
          ...leftOut,
        ],
      },
      {
        where: 'cluster',
        title: 'Hand the Secrets over, on each cluster, in one shell',
        steps: [
          ...(handOver?.askedAs ? copySteps(secrets) : []),
          releaseStep(first, crd, olds, secrets, Boolean(handOver?.deletesByFinalizer)),
          { text: 'Merge the conversion once every cluster that it reaches is this far, and resume sync.' },
        ],
      },
    ],
    verify: [
      {
        text: `This lists each Secret that External Secrets has not taken over yet, and each key whose value differs from before. It prints no value.${handOver?.losesKeys ? ` Expect only ${listed(handOver.losesKeys.map((key) => `\`${key}\``))}.` : ''}`,
        commands: chained(
          `secrets 'go-template={{if not .metadata.ownerReferences}}{{.metadata.namespace}}/{{.metadata.name}} is not taken over{{"\\n"}}{{end}}'`,
          'contents > "$backup/after"',
          `sort "$backup/before" "$backup/after" | uniq -u | cut -d ' ' -f 1,2 | sort -u`,
        ),
      },
      {
        text: `Then delete the backup folder, which holds the values.${crd ? ' Remove the old operator and its CRD only when this lists nothing, from any team.' : ''}`,
        commands: crd ? [`kubectl get ${crd} --all-namespaces`] : undefined,
      },
    ],
    rollBack: [rollBackStep(first)],
  };
}

function storeStage({ to, isInstalled, stores, snapshot }: TakeOver, secrets: readonly Handed[]): Stage[] {
  const named = unique(secrets.flatMap(({ store }) => (store.kind === 'ClusterSecretStore' && store.name) || []));
  const missing = named.filter((name) => !clusterStoresIn(snapshot).includes(name));
  const steps: Step[] = [];
  if (!isInstalled)
    steps.push({
      text: `No release of External Secrets is pinned here. Unless ${to} runs already, install it and let it start first.`,
    });
  if (missing.length)
    steps.push({ text: `Add ClusterSecretStore ${listed(missing)}, unless it comes from another repository.` });
  if (stores) {
    steps.push({
      text: `Write the stores. ${stores.doubts.join(' ')} To use a ClusterSecretStore of your own instead, run this guide with \`--into NAME\`.`,
      commands: [stores.command],
      files: stores.files,
    });
    steps.push({ text: 'Merge, and wait until `kubectl get secretstores --all-namespaces` shows each as ready.' });
  }
  return steps.length
    ? [{ where: 'pull request', title: 'Set up External Secrets beside what runs today', steps }]
    : [];
}

/** Where one name has other values in other environments, each gets a step of its own. */
function copySteps(secrets: readonly Handed[]): Step[] {
  const store = secrets[0]?.store;
  const pushSecret = JSON.stringify({
    apiVersion: 'external-secrets.io/v1alpha1',
    kind: 'PushSecret',
    metadata: { namespace: '%s', name: '%s' },
    spec: {
      updatePolicy: 'IfNotExists',
      secretStoreRefs: [store],
      selector: { secret: { name: '%s' } },
      data: [{ match: { remoteRef: { remoteKey: '%s' } } }],
    },
  });
  const definePush = [
    'push() {',
    '  case $1 in *NAME*) echo "Fill in $1" >&2; return 1;; esac',
    '  found=$(kubectl get secret --namespace "${1%/*}" "${1#*/}" --ignore-not-found --output name) || return',
    '  [ -n "$found" ] || return 0',
    `  printf ${shellWord(pushSecret)} "\${1%/*}" "$2" "\${1#*/}" "$2" | kubectl create --filename - &&`,
    '  kubectl wait --namespace "${1%/*}" "pushsecret/$2" --for condition=Ready --timeout 2m &&',
    '  kubectl delete --namespace "${1%/*}" "pushsecret/$2"',
    '}',
  ];
  const lineFor = (secret: Handed) => `push ${wordFor(secret)} ${shellWord(secret.key ?? '')}`;
  const pushes = (chosen: readonly Handed[]) => chained(...unique(chosen.map(lineFor)).sort());
  const byName = [...groupBy(secrets, wordFor).values()];
  const differs = (same: readonly Handed[]) => uniqueBy(same, ({ key }) => key).length > 1;
  const placeOf = ({ old }: Handed) => old.build?.overlays.at(-1) ?? directoryOf(old.file);
  return [
    {
      text: `Copy the live values into the store, which must take a whole Secret, as AWS Secrets Manager, Azure, Google and Vault do, with credentials that may write. A PushSecret does that and is then deleted, which leaves the copy. It writes JSON, so put in by hand any value that is not text, such as a keystore. Go on only if every copy succeeds.${blanksIn(secrets)}`,
      commands: [...definePush, ...pushes(byName.filter((same) => !differs(same)).flat())],
    },
    ...Array.from(groupBy(byName.filter(differs).flat(), placeOf), ([place, own]) => ({
      text: `Only on the cluster that \`${place}\` is applied to:`,
      commands: pushes(own),
    })),
  ];
}

// Without an owner, a Secret that carries a tool's tracking label would be pruned.
const keepSecrets =
  'kubectl annotate --filename "$backup/secrets.json" --overwrite --field-manager flux-client-side-apply kustomize.toolkit.fluxcd.io/prune=disabled argocd.argoproj.io/sync-options=Prune=false helm.sh/resource-policy=keep';

const contentLines =
  '{{$s := print .metadata.namespace "/" .metadata.name}}{{$s}} (uid) {{.metadata.uid}}{{"\\n"}}{{range $k, $v := .data}}{{$s}} {{$k}} {{$v}}{{"\\n"}}{{end}}';

function releaseStep(
  { operator }: Resource,
  crd: string | undefined,
  olds: readonly Resource[],
  secrets: readonly Handed[],
  hasFinalizer: boolean,
): Step {
  const saveSecrets = [startBackup, 'secrets json > "$backup/secrets.json"', 'contents > "$backup/before"'];
  const what = crd
    ? "saves this repository's Secrets and old objects, stops the old operator, deletes those objects so that their Secrets stay, and starts the operator again for any others"
    : "saves this repository's Secrets, and tells Flux, Argo CD and Helm not to prune them";
  return {
    text: `Pause GitOps sync. This ${what}.${blanksIn(secrets)}`,
    commands: [
      ...defineEach,
      ...eachOf('secrets() { each secrets "$1"', secrets, '; }'),
      `contents() { secrets 'go-template=${contentLines}'; }`,
      ...(crd ? defineRunning(operator) : []),
      ...(crd
        ? chained(
            ...saveSecrets,
            saveObjects(crd, olds.map(addressOf)),
            stopOperator,
            keepSecrets,
            ...(hasFinalizer ? [dropFinalizers] : []),
            orphanObjects,
            restartOperator,
          )
        : chained(...saveSecrets, keepSecrets)),
    ],
  };
}

function rollBackStep(old: Resource): Step {
  const invitations = Object.entries(writersOf(old)[0]?.conduct.invitedBy ?? {});
  const invitation = invitations.find(([, treatment]) => treatment === 'replaces')?.[0];
  return {
    text: 'A revert by itself deletes the Secrets with their ExternalSecrets. Pause sync and run this in the same shell, then revert and resume.',
    commands: chained(
      `owners=$(secrets 'go-template={{range .metadata.ownerReferences}}{{.name}} --namespace={{$.metadata.namespace}}{{"\\n"}}{{end}}')`,
      `printf '%s' "$owners" | xargs -r -L 1 kubectl delete externalsecrets.external-secrets.io --cascade=orphan --ignore-not-found`,
      ...(invitation ? [`kubectl annotate --filename "$backup/secrets.json" --overwrite ${invitation}=true`] : []),
    ),
  };
}
