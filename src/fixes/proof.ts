import { type Mapping, valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { Change } from '../secrets/change';
import { nameKey } from '../secrets/names';
import type { GraphNode } from '../secrets/node';
import { writersOf } from '../secrets/writer';
import { groupBy } from '../util/collections';
import type { Migration } from './migrations';
import { type Blame, isAlike } from './recheck';

const placeOf = ({ target, file }: Resource): string => `${target.id}\0${file}`;

/** Finds the hand-overs after which the plan does not hold the same Secrets, of the same types, with the same keys. */
export function blameOtherSecrets(change: Change, migrations: readonly Migration[]): Blame {
  const blame: Blame = new Map();
  const owners = new Map(migrations.flatMap((each) => Array.from(each.successors.keys(), (old) => [old, each])));
  if (!owners.size) return blame;

  const keyOf = (resource: Resource, value: Mapping) => `${placeOf(resource)}\0${nameKey(nameIn(value))}`;
  const now = groupBy(change.head.resources, (each) => keyOf(each, each.value));
  for (const [old, { key, successors, stores }] of owners) {
    for (const value of successors.get(old) ?? []) {
      const built = now.get(keyOf(old, value))?.find((each) => isAlike(each.value.spec, value.spec));
      if (!built) blame.set(key, `${old.build?.overlays.at(-1) ?? old.file} would then build ${old.title} differently`);
      else if (stores.length && built.isInUse && !reachesStore(built))
        blame.set(key, `${old.title} would not be deployed beside its new store: name a store with \`--into\``);
    }
  }

  const losing: { node: GraphNode; owner: Migration }[] = [];
  for (const { before, after } of change.plan()) {
    const old = before?.writers.find(({ resource }) => owners.has(resource));
    const owner = old && owners.get(old.resource);
    // Of a name that SOPS encrypted, the plan knows nothing.
    if (!before || !owner || (old.name === undefined && owner.reencrypts)) continue;
    const lost = owner.handOver?.losesKeys ?? [];
    const difference = differenceBetween(before, after, lost);
    if (difference) blame.set(owner.key, `${before.title} would ${difference}`);
    else if (lost.length) losing.push({ node: before, owner });
  }

  const readers = change.base.graph.readers.of(new Set(losing.map(({ node }) => node.name)));
  for (const { node, owner } of losing) {
    const reader = readers.get(node.name)?.find(({ key }) => owner.handOver?.losesKeys?.some((lost) => lost === key));
    if (reader)
      blame.set(owner.key, `${reader.from.title} reads a key of ${node.title} that only the old operator adds`);
  }
  return blame;
}

const nameIn = (value: Mapping) => valueAt(value, 'metadata', 'name');

const reachesStore = (resource: Resource): boolean =>
  writersOf(resource).every((writer) =>
    writer.origins.every((origin) => origin.type !== 'store' || writer.objectsBehind(origin).length > 0),
  );

function differenceBetween(before: GraphNode, after: GraphNode | undefined, lost: readonly string[]) {
  if (!after?.isCreated) return 'no longer be written';
  if (before.type && after.type && before.type !== after.type) return 'get another type';
  const [old, now] = [before.keys, after.keys];
  if (old.names.some((name) => !now.names.includes(name) && !lost.includes(name))) return 'lose a key';
  return old.complete && now.names.some((name) => !old.names.includes(name)) ? 'get a further key' : undefined;
}
