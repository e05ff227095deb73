import { isPatch } from '../deploy/deployed';
import { pruning } from '../deploy/lifecycle';
import { pairByTarget } from '../deploy/pairing';
import { valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import { both, type Certainty } from '../util/certainty';
import { lazy, uniqueBy } from '../util/collections';
import type { Change, Pair } from './change';
import { nameKey } from './names';
import type { GraphNode } from './node';
import { ownName } from './parts';
import type { Snapshot } from './snapshot';
import { certaintyOf, type Writer, writersOf } from './writer';

/** What a change does to one node of the graph. */
export interface PlanEntry {
  /** `replace` deletes it and makes it again. `orphan` leaves it in the cluster with nothing to write it. */
  readonly action: 'create' | 'update' | 'replace' | 'delete' | 'orphan';
  readonly before?: GraphNode;
  readonly after?: GraphNode;
  /** Why what created it no longer does. Absent when that stays. */
  readonly removal?: Removal;
}

/** A resource stops declaring or writing a node. */
export interface Removal {
  readonly resource: Resource;
  readonly writer?: Writer;
  /** The resource at the head, if it stays and only names something else. */
  readonly successor?: Resource;
  /** Whether the node goes from the cluster with it. */
  readonly deleted: Certainty;
}

/**
 * The difference of two graphs. Only the names that the changed resources declare or write are compared, and those of
 * the resources that the change has `reached` in another way.
 */
export function planOf(change: Change, reached: readonly Pair[] = []): PlanEntry[] {
  const { base, head } = change;
  const { added, removed, edited } = change.inGraph();
  const touched = [...added, ...removed, ...[...edited, ...reached].flatMap(({ before, after }) => [before, after])];
  const names = uniqueBy(touched.flatMap(namesDeclaredBy), ({ kind, name }) => `${kind}\0${name}`);
  const removalOf = removalsIn(change);
  const isAdded = new Set(added);
  const isTouched = new Set(touched);

  return names.flatMap(({ kind, name }) => {
    const nodesIn = ({ graph }: Snapshot) => graph.named(kind, name).nodes;
    const { pairs, onlyBefore, onlyAfter } = pairByTarget(nodesIn(base), nodesIn(head), (node) => ({
      identity: '',
      file: node.objects[0].file,
      namespace: node.namespace,
      target: node.target,
    }));
    const changed = ({ objects }: GraphNode) => objects.some((each) => isTouched.has(each));
    const entryFor = (before: GraphNode, after?: GraphNode): PlanEntry[] => {
      const removal = removalOf(before);
      if (removal && !after?.isCreated)
        return [{ action: removal.deleted === 'never' ? 'orphan' : 'delete', before, removal }];
      if (!after) return [];
      if (!before.isCreated && after.isCreated) return [{ action: 'create', after }];
      const isTakenOver =
        removal !== undefined && removal.deleted !== 'never' && after.objects.some((each) => isAdded.has(each));
      return [{ action: isTakenOver ? 'replace' : 'update', before, after, removal }];
    };
    return [
      ...pairs.flatMap(({ before, after }) => (changed(before) || changed(after) ? entryFor(before, after) : [])),
      ...onlyBefore.filter(changed).flatMap((before) => entryFor(before)),
      ...onlyAfter
        .filter(changed)
        .map((after): PlanEntry => ({ action: after.isCreated ? 'create' : 'update', after })),
    ];
  });
}

function namesDeclaredBy(resource: Resource): { kind: string; name: string | undefined }[] {
  const written = writersOf(resource).map(({ writtenName }) => ({ kind: 'Secret', name: nameKey(writtenName) }));
  return [...written, { kind: resource.kind, name: nameKey(valueAt(resource.value, ...ownName)) }];
}

/** Tells how a node of the base loses all that creates it. Undefined when something of that stays. */
function removalsIn(change: Change): (node: GraphNode) => Removal | undefined {
  const { head } = change;
  const { removed, edited } = change.inGraph();
  const isRemoved = new Set(removed);
  const successors = new Map(edited.map(({ before, after }) => [before, after]));
  const applications = lazy(() => new Set(head.targets.repository.appliers.map(({ name }) => name.spelling)));

  function removalOf(resource: Resource, writer?: Writer): Removal | undefined {
    const successor = successors.get(resource);
    if (successor) return writer && retargeted(writer, successor);
    if (!isRemoved.has(resource)) return undefined;
    const [applier] = resource.target.route;
    // An Application that leaves Git may have moved elsewhere, and takes its objects along only with a finalizer.
    const isAdrift = applier?.source !== undefined && !applications().has(applier.name.spelling);
    const pruned = both(pruning(resource), isAdrift ? 'sometimes' : 'always');
    const follows = writer?.conduct.undecided ? 'sometimes' : writer?.certainly(writer.conduct.deletedWithResource);
    return { resource, writer, deleted: both(pruned, follows ?? 'always') };
  }

  return (node) => {
    const creators = node.creators.filter(({ resource }) => !isPatch(resource));
    const removals = node.writers.length
      ? creators.map((writer) => removalOf(writer.resource, writer))
      : node.objects.filter((each) => !isPatch(each)).map((each) => removalOf(each));
    if (removals.includes(undefined)) return undefined;
    return removals.find((each) => each?.deleted === 'always') ?? removals[0];
  };
}

/** The resource stays, but may no longer write this Secret. */
function retargeted(writer: Writer, successor: Resource): Removal | undefined {
  const { resource, conduct, output, writtenName, namespace } = writer;
  const now = writersOf(successor);
  const namesakes = now.filter((each) => nameKey(each.writtenName) === nameKey(writtenName));
  const stays = namesakes.some((each) => !output.namespaces || each.namespace === namespace);
  // A name that is only known at deploy time may come out the same.
  if (stays || isPatch(successor) || now.some(({ name }) => name === undefined)) return undefined;
  // The operator that runs after the change does the deleting, by the resource as it is then.
  const later = now[0]?.conduct ?? (output.each && conduct);
  const deleted = namesakes.length
    ? writer.certainly(conduct.deletedWithResource)
    : certaintyOf(conduct.deletedWhenRetargeted && later?.deletedWhenRetargeted, successor);
  return { resource, writer, successor, deleted };
}
