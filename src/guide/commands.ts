import type { Operator } from '../catalog/operator';
import type { Resource } from '../releases/resource';
import { unique } from '../util/collections';
import type { Step } from './guide';

/**
 * Shell for the steps that destroy something. Each is one chain, which stops at its first failure, and it deletes only
 * what it has saved: this repository's objects, by name.
 */
export const chained = (...commands: readonly (string | readonly string[])[]): string[] =>
  commands.flatMap((command, index) => {
    const lines = [command].flat();
    return index < commands.length - 1 ? lines.with(-1, `${lines.at(-1)} &&`) : lines;
  });

/** Outside the checkout, and readable only by its owner. A second try does not overwrite the first. */
export const startBackup = 'backup=$(mktemp -d "$HOME/secrets-backup.XXXXXX") && echo "Saving to $backup"';

export interface Address {
  readonly namespace: string | undefined;
  readonly name: string | undefined;
}

export const addressOf = ({ appliedNamespace, name }: Resource): Address => ({ namespace: appliedNamespace, name });

const spelled = (name: string | undefined, blank: string): string =>
  name && /^[a-z\d][a-z\d.-]*$/.test(name) ? name : blank;

/** `shop/db`. A part that is only known at deploy time is a blank in capitals, which no command accepts. */
export const wordFor = ({ namespace, name }: Address): string =>
  `${spelled(namespace, 'NAMESPACE')}/${spelled(name, 'NAME')}`;

/** Says so if the commands for these objects have blanks. */
export const blanksIn = (addresses: readonly Address[]): string =>
  !addresses.length || addresses.some((each) => wordFor(each).includes('NAME'))
    ? ' The repository does not tell every name: write `NAMESPACE/NAME` out for each object first.'
    : '';

/** Defines `each KIND OUTPUT NAMESPACE/NAME...`. An object of another cluster is passed over. */
export const defineEach = [
  'each() {',
  '  kind=$1 output=$2; shift 2',
  '  for object; do',
  '    case $object in *NAME*) echo "Fill in $object" >&2; return 1;; esac',
  '    kubectl get "$kind" --namespace "${object%/*}" "${object#*/}" --ignore-not-found --output "$output" || return',
  '  done',
  '}',
];

const widestLine = 110;

/** A call of `each`, wrapped. */
export function eachOf(start: string, addresses: readonly Address[], end: string): string[] {
  const words = unique(
    (addresses.length ? addresses : [{ namespace: undefined, name: undefined }]).map(wordFor),
  ).sort();
  const lines = [start];
  for (const word of words) {
    if (`${lines.at(-1)} ${word}`.length > widestLine) lines.push(`  ${word}`);
    else lines.push(`${lines.pop()} ${word}`);
  }
  return lines.map((line, index) => (index < lines.length - 1 ? `${line} \\` : line + end));
}

const savedObjects = '"$backup/objects.json"';

export const saveObjects = (crd: string, addresses: readonly Address[]): string[] =>
  eachOf(`each ${crd} json`, addresses, ` > ${savedObjects}`);

export const dropFinalizers = `kubectl patch --filename ${savedObjects} --type merge --patch '{"metadata":{"finalizers":null}}'`;

/** Their Secrets stay, and lose their owner. */
export const orphanObjects = `kubectl delete --filename ${savedObjects} --cascade=orphan`;

/** Defines `running deployments` and `running pods`, which find the operator by its image or its chart's label. */
export function defineRunning({ id, distribution }: Operator): string[] {
  const names = unique(distribution?.images ?? [id]).join('|');
  return [
    'running() {',
    `  all=$(kubectl get "$@" --all-namespaces --output 'jsonpath={range .items[*]}{.metadata.name} --namespace={.metadata.namespace} --replicas={.spec.replicas} {.metadata.labels.app\\.kubernetes\\.io/name} {..image} {"\\n"}{end}') || return 2`,
    `  printf '%s\\n' "$all" | grep -E '[ /](${names})[:@ ]'`,
    '}',
  ];
}

/** Fails if the operator is not found, and waits until its pods are gone. */
export const stopOperator = chained(
  'running deployments > "$backup/operator"',
  `cut -d ' ' -f 1,2 "$backup/operator" | xargs -L 1 kubectl scale deployment --replicas 0`,
  'until running pods --field-selector status.phase=Running > /dev/null; [ $? = 1 ]; do sleep 2; done',
);

export const restartOperator = `cut -d ' ' -f 1-3 "$backup/operator" | xargs -L 1 kubectl scale deployment`;

/** Takes a CRD out of a cluster without losing a Secret. It stays while it has objects from anywhere else. */
export function crdRemovalStep(operator: Operator, crd: string, resources: readonly Resource[]): Step {
  const addresses = resources.map(addressOf);
  return {
    text: `Pause GitOps sync and pruning. This saves the repository's objects, stops the operator, and deletes them so that their Secrets stay. It deletes the CRD only if that has no other objects, and lists those that it has.${blanksIn(addresses)}`,
    commands: [
      ...defineEach,
      ...defineRunning(operator),
      ...chained(
        startBackup,
        `kubectl get crd ${crd} --output json > "$backup/crd.json"`,
        saveObjects(crd, addresses),
        stopOperator,
        `{ [ ! -s ${savedObjects} ] || ${orphanObjects}; }`,
        `others=$(kubectl get ${crd} --all-namespaces --no-headers) && echo "$others"`,
        `[ -z "$others" ] && kubectl delete crd ${crd}`,
      ),
    ],
  };
}
