import { groupBy, pairUp } from '../util/collections';
import type { Namespace } from './deployed';
import { mayMeet, seemApart } from './environments/compare';
import type { Target } from './target';

/** What tells an object, a Secret or a finding from the others, wherever its file went. */
export interface Whose {
  readonly identity: string;
  /** Those with equal details are paired first. */
  readonly detail?: string;
  readonly file: string;
  readonly namespace?: Namespace;
  /** Absent for what lands nowhere, such as a finding on the text of a file. */
  readonly target?: Target;
}

/**
 * Pairs what the base has with what the head has, the surest matches first. What moves to another environment or
 * namespace is removed from one and added to the other.
 */
export function pairByTarget<T>(before: readonly T[], after: readonly T[], describe: (item: T) => Whose) {
  const described = (items: readonly T[]) => items.map((item) => ({ item, whose: describe(item) }));
  type Described = ReturnType<typeof described>[number];
  const by =
    (placeOf: (whose: Whose) => string | undefined) =>
    ({ whose }: Described) =>
      `${whose.identity}\0${typeof whose.namespace === 'string' ? whose.namespace : ''}\0${placeOf(whose)}`;
  const { pairs, onlyBefore, onlyAfter } = pairUp(described(before), described(after), [
    by(({ file, target, detail }) => `${file}\0${target?.id}\0${detail}`),
    by(({ file, target }) => `${file}\0${target?.id}`),
    by(({ target, detail }) => `${target?.id}\0${detail}`),
    by(({ target }) => target?.id),
  ]);

  let [removed, added] = [onlyBefore, onlyAfter];
  const looseKeys = [
    by(({ file, target }) => `${file}\0${target?.cluster}\0${target?.environment.name}`),
    by(({ target }) => `${target?.cluster}\0${target?.environment.name}`),
    by(({ file }) => file),
    by(() => ''),
    ({ whose }: Described) => whose.identity,
  ];
  for (const keyOf of looseKeys) {
    if (!removed.length || !added.length) break;
    const waiting = groupBy(removed, keyOf);
    added = added.filter((each) => {
      const candidates = waiting.get(keyOf(each)) ?? [];
      const index = candidates.slice(0, mostCompared).findIndex(({ whose }) => mayBeSame(whose, each.whose));
      const [match] = index < 0 ? [] : candidates.splice(index, 1);
      if (match) pairs.push({ before: match, after: each });
      return !match;
    });
    removed = [...waiting.values()].flat();
  }
  return {
    pairs: pairs.map((pair) => ({ before: pair.before.item, after: pair.after.item })),
    onlyBefore: removed.map(({ item }) => item),
    onlyAfter: added.map(({ item }) => item),
  };
}

/** Keeps the pairing linear when thousands of one name move at once. */
const mostCompared = 64;

function mayBeSame(a: Whose, b: Whose): boolean {
  if (typeof a.namespace === 'string' && typeof b.namespace === 'string' && a.namespace !== b.namespace) return false;
  if (!a.target || !b.target) return true;
  // Renaming an Application, or its file, gives the same cluster another identity.
  const isAlike = a.target.root === b.target.root || a.target.directory === b.target.directory;
  return mayMeet(a.target, b.target) && (isAlike || !seemApart(a.target, b.target));
}
