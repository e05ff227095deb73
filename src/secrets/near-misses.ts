import { compare, mayMeet, seemApart } from '../deploy/environments/compare';
import type { Target } from '../deploy/target';
import type { Resource } from '../releases/resource';
import { directoryOf, isWithin, nameOf } from '../tree/paths';
import { cached, groupBy, unique } from '../util/collections';
import { editsBetween } from '../util/words';
import type { SecretGraph } from './graph';
import { mayShareNamespace } from './names';
import type { GraphNode } from './node';
import type { Reader } from './readers';
import { writersOf } from './writer';

/** With more Secrets than this in one unit or namespace, none of them is compared with a name. */
const mostCompared = 1000;

const indexes = new WeakMap<SecretGraph, ReadonlyMap<unknown, readonly (readonly [unknown, GraphNode])[]>>();

/** The Secrets that a reader could have named: those applied with it, beside it, or to its namespace. */
function secretsAround({ from, namespace }: Reader, graph: SecretGraph): GraphNode[] {
  const index = cached(indexes, graph, () =>
    groupBy(
      graph.secrets.flatMap((node) =>
        unique([
          `namespace ${typeof node.namespace === 'string' ? node.namespace : ''}`,
          ...node.objects.flatMap(({ target, file }) => [target.unit, `folder ${directoryOf(file)}`]),
        ]).map((key) => [key, node] as const),
      ),
      ([key]) => key,
    ),
  );
  const own = typeof namespace === 'string' ? [`namespace ${namespace}`] : [];
  const everywhere = own.length ? [] : [...index.keys()].filter((key) => String(key).startsWith('namespace '));
  const groups = [from.target.unit, `folder ${directoryOf(from.file)}`, 'namespace ', ...own].map(
    (key) => index.get(key) ?? [],
  );
  const far = everywhere.flatMap((key) => index.get(key) ?? []);
  return unique(
    [...groups, far].flatMap((group) => (group.length > mostCompared ? [] : group.map(([, node]) => node))),
  ).filter(
    (node) =>
      node.isCreated &&
      node.writers[0]?.name !== undefined &&
      mayShareNamespace(node.namespace, namespace) &&
      node.objects.some(({ target }) => mayMeet(target, from.target) && !seemApart(target, from.target)),
  );
}

/** Words that say what a Secret is, and not whose. */
const commonWord =
  /^(?:secrets?|credentials?|creds|tls|certs?|certificate|config|values|helm|env|token|key|password|auth|app|external|es|sops|sealed)$/;

const wordsOf = (name: string): string[] => name.toLowerCase().split(/[^a-z\d]+/);
const ownWordsOf = (name: string): string[] => unique(wordsOf(name)).filter((word) => word && !commonWord.test(word));

/** One slip of the hand apart. `db-1` and `db-2`, or `cache-a` and `cache-b`, are two things. */
export function isSlipOf(name: string, other: string): boolean {
  if (Math.abs(name.length - other.length) > 1 || name.length < 4 || editsBetween(name, other) > 1) return false;
  const [ours, theirs] = [wordsOf(name), wordsOf(other)];
  const differing = ours.length === theirs.length ? ours.findIndex((word, index) => word !== theirs[index]) : -1;
  const isCounter = differing >= 0 && Math.max(ours[differing]?.length ?? 0, theirs[differing]?.length ?? 0) < 2;
  return !isCounter && name.replaceAll(/\d/g, '') !== other.replaceAll(/\d/g, '');
}

/** Written for the same app: in the reader's folder, or in one beside it that is applied with it or named alike. */
export function isBeside({ objects, name }: GraphNode, { from }: Reader): boolean {
  const folder = directoryOf(from.file);
  const app = directoryOf(folder);
  return objects.some(
    ({ file, target }) =>
      directoryOf(file) === folder ||
      (isWithin(file, app) && (compare(target, from.target) === 'same-unit' || name.includes(nameOf(app)))),
  );
}

export interface Meant {
  readonly node: GraphNode;
  /** `label` when the name is that of its writer, or of its writer's file. `unread` when nothing else reads it. */
  readonly because: 'slip' | 'label' | 'unread';
}

/**
 * The Secret that a reader most likely means by a name that nothing writes. A reference that has stood for a while is
 * more often right than a new one, so the two names must then be more alike.
 */
export function secretMeantBy(reader: Reader, name: string, isNew: boolean, graph: SecretGraph): Meant | undefined {
  const { key, from, oneOfKeys: keys = key === undefined ? [] : [key] } = reader;
  const around = secretsAround(reader, graph).filter(
    (node) => node.name !== name && !node.objects.some(({ document }) => document === from.document),
  );
  const slip = around.find((node) => isSlipOf(name, node.name));
  if (slip) return { node: slip, because: 'slip' };

  const isTls = keys.includes('tls.crt') || /tls|cert|\bca\b/.test(name);
  const fitting = around.filter(
    (node) => (!keys.length || keys.some((each) => node.mayHave(each))) && (isTls || node.type !== 'kubernetes.io/tls'),
  );
  const isLabel = ({ name: own, file, kind }: Resource) =>
    (own === name && secretKind.test(kind)) ||
    (nameOf(file).split('.')[0] === name && /secret/.test(name) && directoryOf(file) === directoryOf(from.file));
  const labelled = fitting.find((node) => node.objects.some(isLabel));
  if (labelled) return { node: labelled, because: 'label' };

  const words = ownWordsOf(name);
  const scored = fitting.flatMap((node) => {
    const theirs = ownWordsOf(node.name);
    const shared = words.filter((word) => theirs.includes(word)).length;
    const likeness = shared / Math.max(words.length, theirs.length, 1);
    const isAlike = editsBetween(name, node.name) <= Math.min(2, name.length / 6);
    const hasKey = keys.some((each) => node.keys.names.includes(each));
    // A database writes several Secrets under its own name, and most are never read.
    const isByproduct = node.writers[0]?.output.derivedName && wordsOf(name).at(-1) !== wordsOf(node.name).at(-1);
    if (isByproduct && !hasKey && !isAlike) return [];
    const isPart = shared > 1 && shared === Math.min(words.length, theirs.length);
    const fits = isBeside(node, reader)
      ? likeness >= 0.5 || hasKey || isAlike || (isNew && shared > 0)
      : likeness === 1 || isPart || (isAlike && isNew);
    return fits ? { node, score: likeness + Number(hasKey) + Number(isAlike) } : [];
  });
  const likeliest = scored.sort((a, b) => b.score - a.score).map(({ node }) => node);
  const [unread] = unreadAmong(likeliest, graph);
  return unread && { node: unread, because: 'unread' };
}

/** A database has the name of its app, and that says nothing of the Secrets that it writes. */
const secretKind = /Secret|Certificate/;

/** Those that no reader in the repository may mean. */
export function unreadAmong(nodes: readonly GraphNode[], graph: SecretGraph): GraphNode[] {
  const readers = graph.readers.of(new Set(nodes.map(({ name }) => name)));
  const reads = (node: GraphNode) => (reader: Reader) =>
    reader.kind === node.kind && graph.resolve(reader).nodes().includes(node);
  return nodes.filter((node) => !readers.get(node.name)?.some(reads(node)));
}

const unapplied = new WeakMap<readonly Resource[], ReadonlyMap<string, readonly { resource: Resource }[]>>();

/** The resources that would write or declare a name, if they were applied. */
export function unappliedNamed(kind: string, name: string, resources: readonly Resource[]): Resource[] {
  const index = cached(unapplied, resources, () => {
    const named = resources
      .filter(({ isInUse }) => !isInUse)
      .flatMap((resource) =>
        [resource.title, ...writersOf(resource).map(({ title }) => title)].map((title) => ({ title, resource })),
      );
    return groupBy(named, ({ title }) => title);
  });
  return (index.get(`${kind} ${name}`) ?? []).map(({ resource }) => resource);
}

const overlays = new WeakMap<readonly Resource[], ReadonlyMap<string, readonly Target[]>>();

/** Whether an overlay beside the one that has a node is for this target. That overlay is where the node is missing. */
export function hasSiblingFor(node: GraphNode, target: Target, resources: readonly Resource[]): boolean {
  const byParent = cached(overlays, resources, () =>
    groupBy(unique(resources.flatMap((each) => (each.build && each.isInUse ? each.target : []))), ({ directory }) =>
      directoryOf(directory),
    ),
  );
  const parent = directoryOf(node.target.directory);
  const siblings = [...(byParent.get(parent) ?? []), ...(directoryOf(target.directory) === parent ? [target] : [])];
  return siblings.some((each) => each.directory !== node.target.directory && mayMeet(each, target));
}
