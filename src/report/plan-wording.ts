// The plan in words, for every format. Names stand between backticks.
import type { Place } from '../findings/finding';
import type { KeyChange, KeySource, PlannedSecret, PlanNote, SecretName, SecretReader } from '../plan/shapes';
import { titleOf } from '../plan/shown';
import { groupBy, unique } from '../util/collections';
import { count, listed } from '../util/words';
import type { Report } from './report';

export type Plan = Pick<Report, 'plan' | 'planNotes'>;

export const hasPlan = ({ plan, planNotes }: Plan): boolean => plan.length + planNotes.length > 0;

export const secretLabel = ({ namespace, name }: SecretName): string =>
  `${namespace ? `${namespace}/` : ''}${name ?? '(named at deploy time)'}`;

const outcomeOf = ({ action, certain }: PlannedSecret): string =>
  ({
    create: 'to create',
    update: 'to change',
    replace: 'to replace',
    delete: certain ? 'to delete' : 'that may be deleted',
    orphan: 'left behind',
  })[action];
const outcomes = ['to create', 'to change', 'to replace', 'to delete', 'that may be deleted', 'left behind'];

/** "1 to create, 2 to change". */
export function totalOf(steps: readonly PlannedSecret[]): string {
  const byOutcome = groupBy(steps, outcomeOf);
  const totals = outcomes.flatMap((outcome) =>
    byOutcome.has(outcome) ? `${byOutcome.get(outcome)?.length} ${outcome}` : [],
  );
  return totals.join(', ') || 'none changes for certain';
}

/** `vault: prod/db#password@3`, for sources that differ at most in their property. One named like its key goes without saying. */
function sourceText(sources: readonly [KeySource, ...KeySource[]], ofKey: string | null | undefined): string {
  const [{ type, store, kind, key, version, takes }] = sources;
  if (type === 'plain' || type === 'encrypted')
    return type === 'plain' ? (store ?? 'text in Git') : 'ciphertext in Git';
  if (type !== 'store' && kind) return `${kind} \`${store}${key ? `: ${key}` : ''}\``;
  const properties = unique(sources.flatMap(({ property }) => property ?? [])).join(',');
  const remote = `${key === '' ? '""' : (key ?? '*')}${properties && properties !== ofKey ? `#${properties}` : ''}${version ? `@${version}` : ''}`;
  return `${takes === 'search' ? 'a search of ' : ''}\`${store ? `${store}: ` : ''}${remote}\``;
}

export function sourcesText(sources: readonly KeySource[], ofKey?: string | null): string {
  const remoteSecrets = groupBy(sources, (source) => JSON.stringify({ ...source, property: null }));
  return listed(unique(Array.from(remoteSecrets.values(), (same) => sourceText(same, ofKey))), 'and', 4);
}

/** What follows the name of the key. */
function fateOf({ key, change, before, after, reason }: KeyChange): string {
  if (change === 'removed') return key === null && before.length ? ` of ${sourcesText(before)}` : '';
  const origin = after.length ? ` ← ${sourcesText(after, key)}` : '';
  const why = reason ? `: ${reason}` : '';
  if (change === 'added') return origin;
  if (JSON.stringify(before) === JSON.stringify(after))
    return why || `${origin}: part of that is only known at deploy time, and may differ`;
  return `${origin}${differenceIn(before, after, key)}${why}`;
}

function differenceIn(before: readonly KeySource[], after: readonly KeySource[], key: string | null): string {
  if (!before.length) return '';
  const [was, is] = [sourcesText(before, key), sourcesText(after, key)];
  const isOneStore = unique([...before, ...after].map(({ store, type }) => `${type} ${store}`)).length === 1;
  if (was !== is)
    return `, was ${
      isOneStore && after[0]?.type === 'store'
        ? sourcesText(
            before.map((each) => ({ ...each, store: null })),
            key,
          )
        : was
    }`;
  // The short form leaves these out.
  const [from, to] = [before[0], after[0]];
  if (from?.kind !== to?.kind) return `, now through a ${to?.kind} and not a ${from?.kind}`;
  return from?.property === to?.property
    ? ', fetched differently'
    : `, ${to?.property ? 'now' : 'no longer'} its property of that name`;
}

const signs: Record<KeyChange['change'], string> = { added: '+', removed: '-', changed: '~' };

/** One line for the keys that share a fate. */
function keyLines({ action, changes, keys, keysComplete }: PlannedSecret): string[] {
  if (action === 'delete') return [];
  const others = Object.values(keys).flat().length ? 'other keys' : 'keys';
  const lines = Array.from(
    groupBy(changes, (each) => `${signs[each.change]}\0${fateOf(each)}`),
    ([fate, same]) => {
      const names = listed(
        same.map(({ key }) => (key === null ? `the ${others}` : `\`${key}\``)),
        'and',
        12,
      );
      return `${fate[0]} ${names}${fate.slice(2)}`;
    },
  );
  return keysComplete || changes.some(({ key }) => key === null)
    ? lines
    : [...lines, `? ${others} that cannot be read here`];
}

/** Each for one reader and for several. The one that asks most of the reviewer comes first. */
const effects = new Map<SecretReader['effect'], readonly [string, string]>([
  ['missing', ['still reads it', 'still read it']],
  ['stale', ['keeps the old value until it is restarted', 'keep the old value until they are restarted']],
  ['restarts', ['restarts', 'restart']],
  ['refreshed', ['gets the new file without a restart', 'get the new file without a restart']],
  ['next-run', ['gets it at its next run', 'get it at their next run']],
  [null, ['reads it', 'read it']],
  ['unaffected', ['reads nothing that changes', 'read nothing that changes']],
]);
const byUrgency = [...effects.keys()];

const pluralOf = (kind: string): string =>
  kind
    .replace(/s$/, 'se')
    .replace(/(?<![ae])y$/, 'ie')
    .concat('s');

/** Who reads a Secret, and what becomes of each. */
export function readerLines(readers: readonly SecretReader[]): string[] {
  if (!readers.length) return ['nothing here reads it'];
  const worstFirst = readers.toSorted((a, b) => byUrgency.indexOf(a.effect) - byUrgency.indexOf(b.effect));
  const objects = Array.from(
    groupBy(worstFirst, (each) => `${each.namespace}/${titleOf(each)}`).values(),
    ([worst]) => worst,
  );
  return Array.from(groupBy(objects, ({ effect, restartedBy }) => `${effect} ${restartedBy}`).values(), (same) => {
    const [{ effect, restartedBy }] = same;
    const isSeveral = same.length > 1;
    const lost =
      effect === 'missing' && same.every(({ key }) => key) ? unique(same.map(({ key }) => `\`${key}\``)) : [];
    const verb = lost.length
      ? `still ${isSeveral ? 'need' : 'needs'} ${listed(lost)}`
      : effects.get(effect)?.[Number(isSeveral)];
    const isOneKind = same.length > 1 && same.every(({ kind, name }) => name && kind && kind === same[0].kind);
    const names = listed(isOneKind ? same.map(({ name }) => `\`${name}\``) : same.map(titleOf), 'and', 4);
    return `${isOneKind ? `${pluralOf(same[0].kind)} ` : ''}${names} ${verb}${restartedBy ? ` (${restartedBy})` : ''}`;
  });
}

/** One Secret, several with one cause, or a note. */
export interface PlanRow {
  readonly action: PlannedSecret['action'] | 'note';
  readonly title: string;
  readonly place: Place | undefined;
  readonly what: readonly string[];
  readonly who: readonly string[];
  /** The Secrets that share the cause. */
  readonly members: readonly PlanRow[];
}

/** The rows that are the same in some environments. */
export interface PlanBlock {
  readonly environments: readonly string[];
  readonly total: string;
  readonly rows: readonly PlanRow[];
}

const mostKeyLines = 12;

function rowOf(step: PlannedSecret): PlanRow {
  const { action, remarks, readers, writers, type } = step;
  const keys = keyLines(step);
  return {
    action,
    title: `\`${secretLabel(step)}\``,
    place: writers[0],
    what: [
      ...(action === 'replace' ? ['deleted and made again'] : []),
      ...remarks,
      ...(action === 'create' && type && type !== 'Opaque' ? [`type \`${type}\``] : []),
      ...keys.slice(0, mostKeyLines),
      ...(keys.length > mostKeyLines ? [`and ${count(keys.length - mostKeyLines, 'more line')} of keys`] : []),
    ],
    who: readerLines(readers),
    members: [],
  };
}

const fewestWithOneCause = 3;

function rowsOf(steps: readonly PlannedSecret[]): PlanRow[] {
  const groups = [...groupBy(steps, (step) => step.cause ?? step).values()];
  const shared = groups.filter(({ length }) => length >= fewestWithOneCause);
  const isShared = new Set(shared.flat());
  const namesakes = groupBy(steps, secretLabel);
  const placedRow = (step: PlannedSecret): PlanRow => {
    const row = rowOf(step);
    const isAmbiguous = (namesakes.get(secretLabel(step))?.length ?? 0) > 1;
    return isAmbiguous ? { ...row, title: `${row.title} of \`${step.directory}\`` } : row;
  };
  const together = shared.map((same): PlanRow => {
    const readers = same.flatMap((step) => step.readers);
    return {
      action: 'update',
      title: count(same.length, 'Secret'),
      place: undefined,
      what: [same[0].cause ?? ''],
      who: readers.length ? readerLines(readers) : ['nothing here reads them'],
      members: same.map((step) =>
        placedRow({ ...step, changes: step.changes.map((each) => ({ ...each, reason: each.reason && 'may differ' })) }),
      ),
    };
  });
  const alone = steps.filter((step) => !isShared.has(step)).map(placedRow);
  const isLoss = ({ action }: PlanRow) => action !== 'update' && action !== 'create';
  return [...alone.filter(isLoss), ...together, ...alone.filter((row) => !isLoss(row))];
}

const noteRow = (note: PlanNote): PlanRow => ({
  action: 'note',
  title: '',
  place: note,
  what: [note.message],
  who: [],
  members: [],
});

/** What is the same in several environments stands once, under all of their names. */
export function blocksOf({ plan, planNotes }: Plan): PlanBlock[] {
  const saidOf = (item: PlannedSecret | PlanNote) =>
    'message' in item ? item.message : JSON.stringify({ ...rowOf(item), place: undefined });
  const distinct = Array.from(groupBy([...plan, ...planNotes], saidOf).values(), (same) => ({
    item: same[0],
    environments: unique(same.map(({ environment }) => environment ?? '')).sort(),
  }));
  return Array.from(groupBy(distinct, ({ environments }) => environments.join('\0')).values(), (block) => {
    const steps = block.flatMap(({ item }) => ('message' in item ? [] : item));
    const notes = block.flatMap(({ item }) => ('message' in item ? noteRow(item) : []));
    return { environments: block[0].environments, total: totalOf(steps), rows: [...rowsOf(steps), ...notes] };
  });
}

/** "Secrets in `eu` and `us`". */
export function blockTitle({ environments }: Pick<PlanBlock, 'environments'>): string {
  if (environments.every((name) => !name)) return 'Secrets';
  const names = environments.map((name) => (name ? `\`${name}\`` : 'an unnamed environment'));
  return `Secrets in ${names.length > 1 ? 'each of ' : ''}${listed(names, 'and', 8)}`;
}
