import type { Analysis } from '../findings/analysis';
import type { ShowPath } from '../findings/locate';
import type { GraphNode } from '../secrets/node';
import type { Reader } from '../secrets/readers';
import type { Snapshot } from '../secrets/snapshot';
import { groupBy, unique } from '../util/collections';
import { contentsOf } from './key-changes';
import { providerOf, readersByNode, shownReader } from './readers';
import { restartOf } from './restarts';
import type { ListedSecret, SecretName, SecretReader, UnwrittenSecret } from './shapes';
import { distinct, environmentOf, keyName, nameIn, shownSecret, sourcesOf } from './shown';

export interface Inventory {
  readonly secrets: readonly ListedSecret[];
  readonly unwritten: readonly UnwrittenSecret[];
}

/** Questions to the inventory. A Secret is listed when it answers all that are asked. */
export interface InventoryQuery {
  /** `NAME` or `NAMESPACE/NAME`. */
  readonly secret?: string;
  /** A workload or another object that reads Secrets, in the same form. */
  readonly reader?: string;
  /** The name or path of a secret in a store. */
  readonly remoteKey?: string;
  /** Only the Secrets that nothing here reads. */
  readonly unread?: boolean;
  /** Only the Secrets that are read, and that nothing here writes. */
  readonly unwritten?: boolean;
}

export function inventoryOf({ head, resources, workspace }: Analysis, query: InventoryQuery = {}): Inventory {
  const { inScope, show } = workspace;
  const readers = head.graph.readers.all().filter(({ kind }) => kind === 'Secret');
  const byNode = readersByNode(readers, head);
  const [isAsked, isServed] = [new Set(resources), new Set([...byNode.values()].flat())];
  const secrets = head.graph.secrets
    .filter(({ objects }) => objects.some((each) => isAsked.has(each)))
    .map((node) => listedSecret(node, byNode.get(node) ?? [], head, show));
  const unserved = readers.filter(
    (reader) =>
      !isServed.has(reader) &&
      !reader.isVague &&
      nameIn(reader.name) &&
      (inScope(reader.from.file) || reader.from.build?.overlays.some(inScope)),
  );

  const isNamed = (asked: string | undefined, { namespace, name }: Pick<SecretName, 'namespace' | 'name'>) =>
    asked === undefined || asked === name || asked === `${namespace}/${name}`;
  const answers = (secret: ListedSecret | UnwrittenSecret) =>
    isNamed(query.secret, secret) &&
    (query.reader === undefined || secret.readers.some((reader) => isNamed(query.reader, reader))) &&
    !(query.unread && secret.readers.length);
  const fetches = ({ keys, otherKeysFrom }: ListedSecret) =>
    query.remoteKey === undefined ||
    [...keys.flatMap(({ from }) => from), ...otherKeysFrom].some(({ key }) => key === query.remoteKey);
  return {
    secrets: query.unwritten ? [] : sorted(secrets.filter((secret) => answers(secret) && fetches(secret))),
    unwritten: query.remoteKey === undefined ? sorted(unwrittenIn(unserved, head, show).filter(answers)) : [],
  };
}

const sorted = <T extends SecretName>(secrets: readonly T[]): T[] =>
  distinct(secrets)
    .map((secret) => ({ secret, rank: `${secret.environment ?? ''}\0${secret.namespace ?? ''}\0${secret.name}` }))
    .sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank))
    .map(({ secret }) => secret);

const onRotation = (readers: readonly Reader[], node: GraphNode | undefined, show: ShowPath): SecretReader[] =>
  distinct(readers.map((reader) => shownReader(reader, restartOf(reader, node, 'rotation'), show)));

function listedSecret(node: GraphNode, readers: readonly Reader[], snapshot: Snapshot, show: ShowPath): ListedSecret {
  const { named, unnamed } = contentsOf(node, snapshot);
  const { writers } = node;
  // Which writer wins is not known, unless each only adds its keys.
  const isContested =
    unique(writers.map(({ keys }) => keys.names.toSorted().join())).length > 1 &&
    writers.some(({ conduct }) => conduct.existing !== 'merges');
  return {
    ...shownSecret(node, show),
    keys: Array.from(named, ([name, { from }]) => ({ name: keyName(name), from: sourcesOf(from) })),
    keysComplete: node.keys.complete && !isContested,
    otherKeysFrom: sourcesOf(unnamed.flatMap(({ from }) => from)),
    readers: onRotation(readers, node, show),
  };
}

function unwrittenIn(readers: readonly Reader[], snapshot: Snapshot, show: ShowPath): UnwrittenSecret[] {
  const nameOf = ({ from, namespace, name }: Reader): SecretName => ({
    environment: environmentOf(from.target),
    namespace: nameIn(namespace),
    name: nameIn(name),
  });
  return Array.from(groupBy(readers, (reader) => JSON.stringify(nameOf(reader))).values(), (same) => ({
    ...nameOf(same[0]),
    mayComeFrom: providerOf(same[0], snapshot) ?? null,
    readers: onRotation(same, undefined, show),
  }));
}
