import { groupBy } from '../util/collections';
import { bumpsBetween } from '../deploy/targets';
import type { Bump } from '../releases/pin';
import type { Manifest } from '../manifests/manifest';
import { Unknown, valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { Snapshot } from './snapshot';

export interface Pair {
  readonly before: Resource;
  readonly after: Resource;
}

/** The step from base to head. A resource in a file that only moved is kept, not removed and added. */
export interface Change {
  readonly base: Snapshot;
  readonly head: Snapshot;
  readonly bumps: readonly Bump[];
  /** Resources on both sides. */
  readonly kept: readonly Pair[];
  /** Those of `kept` whose content may differ. */
  readonly edited: readonly Pair[];
  readonly added: readonly Resource[];
  readonly removed: readonly Resource[];
}

/** The same for an object on base and head, whichever file holds it and whichever API version it has. */
export function identityOf({ group, kind, namespace, name, value }: Manifest): string {
  const written = name ?? valueAt(value, 'metadata', 'name');
  return `${group}/${kind}/${namespace ?? ''}/${written instanceof Unknown ? written.text : (name ?? '')}`;
}

export function changeBetween(base: Snapshot, head: Snapshot): Change {
  const { pairs, onlyBefore, onlyAfter } = pairUp(applied(base), applied(head), [
    (resource) => `${resource.file}\0${resource.deployment.unit}\0${identityOf(resource)}`,
    (resource) => `${resource.deployment.unit}\0${identityOf(resource)}`,
    (resource) => `${resource.file}\0${identityOf(resource)}`,
    identityOf,
  ]);
  // A chart that renders on one side only has other names on each.
  const isComparable = ({ file }: Resource) =>
    base.rendering?.fellBack.has(file) === head.rendering?.fellBack.has(file);
  return {
    base,
    head,
    bumps: bumpsBetween(base.context, head.context),
    kept: pairs,
    edited: pairs.filter(({ before, after }) => before.value !== after.value),
    added: onlyAfter.filter(isComparable),
    removed: onlyBefore.filter(isComparable),
  };
}

const applied = ({ resources }: Snapshot) => resources.filter(({ dormant }) => !dormant);

/** Matches items one to one, by each key in turn, the strictest first. */
export function pairUp<T>(before: readonly T[], after: readonly T[], keys: readonly ((item: T) => string)[]) {
  const pairs: { before: T; after: T }[] = [];
  let [onlyBefore, onlyAfter] = [before, after];
  for (const keyOf of keys) {
    if (!onlyBefore.length || !onlyAfter.length) break;
    const waiting = groupBy(onlyBefore.toReversed(), keyOf);
    onlyAfter = onlyAfter.filter((item) => {
      const match = waiting.get(keyOf(item))?.pop();
      if (match) pairs.push({ before: match, after: item });
      return !match;
    });
    onlyBefore = [...waiting.values()].flat().reverse();
  }
  return { pairs, onlyBefore, onlyAfter };
}
