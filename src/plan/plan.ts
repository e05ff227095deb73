import type { Workspace } from '../findings/analysis';
import { valueAt } from '../manifests/value';
import type { Change } from '../secrets/change';
import { identityOf } from '../secrets/names';
import type { Reader } from '../secrets/readers';
import { groupBy, lazy, unique } from '../util/collections';
import { isSame } from './edits';
import type { KeyDifference } from './key-changes';
import { notesOn } from './notes';
import { readersByNode, shownReader } from './readers';
import { type Restart, restartOf } from './restarts';
import type { KeyChange, PlannedSecret, PlanNote } from './shapes';
import { distinct, keyName, shownSecret, sourcesOf } from './shown';
import { type SecretStep, stepsIn } from './steps';
import { UpstreamChanges } from './upstream';

const urgency: readonly PlannedSecret['action'][] = ['delete', 'replace', 'orphan', 'update', 'create'];

/** What a change does to each Secret and to its readers, as reports show it. */
export function planFor(change: Change, workspace: Workspace): { plan: PlannedSecret[]; planNotes: PlanNote[] } {
  const { base, head } = change;
  const { inScope, show } = workspace;
  const upstream = new UpstreamChanges(change);
  const all = stepsIn(change, upstream).filter(
    ({ node, differences }) =>
      node.objects.some(({ file, build }) => inScope(file) || build?.overlays.some(inScope)) ||
      differences.some(({ cause }) => cause?.files.some(inScope)),
  );
  const steps = all.filter(({ heldBack }) => !heldBack);

  const readers = [...head.graph.readers.of(new Set(steps.map(({ node }) => node.name))).values()].flat();
  const [now, earlier] = [lazy(() => readersByNode(readers, head)), lazy(() => readersByNode(readers, base))];
  const rollsOut = rolloutsIn(change, readers);
  const plan = steps.map((step): PlannedSecret => {
    const { action, node, isCertain, differences, keysComplete, remarks } = step;
    const named = (kind: KeyChange['change']) =>
      differences.flatMap(({ key, change }) => (change === kind && key !== undefined ? keyName(key) : []));
    const effectOn = effectsOf(step, rollsOut);
    return {
      action,
      ...shownSecret(node, show),
      certain: isCertain,
      keys: { added: named('added'), removed: named('removed'), changed: named('changed') },
      keysComplete,
      changes: differences.map(shownChange),
      remarks,
      cause: causeOf(step),
      readers: distinct(
        (step.after ? now : earlier)()
          .get(node)
          ?.map((reader) => shownReader(reader, effectOn(reader), show)) ?? [],
      ),
    };
  });
  const rankOf = ({ action, namespace, name, environment }: PlannedSecret) =>
    `${urgency.indexOf(action)}\0${namespace}\0${name}\0${environment}`;
  return {
    plan: distinct(plan).sort((a, b) => Number(rankOf(a) > rankOf(b)) - Number(rankOf(a) < rankOf(b))),
    planNotes: distinct(notesOn(change, all, upstream, workspace)),
  };
}

const shownChange = ({ key, change, before, after, reason }: KeyDifference): KeyChange => ({
  key: key === undefined ? null : keyName(key),
  change,
  before: sourcesOf(before),
  after: sourcesOf(after),
  reason: reason ?? null,
});

function causeOf({ action, differences, remarks }: SecretStep): string | null {
  if (action !== 'update' || remarks.length) return null;
  const [only, ...others] = unique(differences.map((each) => each.cause?.text ?? storeMoveIn(each)));
  return others.length ? null : (only ?? null);
}

/** Says so when the same remote keys are fetched, from another store. */
function storeMoveIn(difference: KeyDifference): string | undefined {
  const [before, after] = [sourcesOf(difference.before), sourcesOf(difference.after)];
  const [[from, ...moreFrom], [to, ...moreTo]] = [unique(before.map(storeIn)), unique(after.map(storeIn))];
  const rest = (sources: typeof before) =>
    JSON.stringify(sources.map((each) => ({ ...each, store: null, kind: null })));
  const isMove = from !== to && !moreFrom.length && !moreTo.length && before.every(({ type }) => type === 'store');
  return isMove && rest(before) === rest(after)
    ? `the same remote keys come from ${to} in place of ${from}`
    : undefined;
}

const storeIn = ({ kind, store }: KeyChange['before'][number]): string => `${kind ?? 'the store'} \`${store}\``;

function effectsOf({ action, node, differences, keysComplete }: SecretStep, rollsOut: (reader: Reader) => boolean) {
  const byKey = new Map(differences.map(({ key, change }) => [key, change]));
  const { names, complete } = node.keys;
  const known = new Set(names);
  const only = (effect: Restart['effect']): Restart => ({ effect, restartedBy: null });
  return (reader: Reader): Restart => {
    if (action === 'create') return only(null);
    if (action === 'delete') return only('missing');
    const own = reader.key === undefined ? undefined : byKey.get(reader.key);
    if (own === 'removed' && complete) return only('missing');
    if (!differences.length) return only('unaffected');
    const restart = restartOf(reader, node, 'edit');
    // Whatever restarts a workload does so for any key.
    if (restart.effect === 'restarts') return restart;
    if (reader.key !== undefined && !own && (keysComplete || known.has(reader.key))) return only('unaffected');
    return restart.effect === 'stale' && rollsOut(reader)
      ? { effect: 'restarts', restartedBy: 'this change' }
      : restart;
  };
}

/** Whether the change makes a workload start new pods anyway. */
function rolloutsIn({ base }: Change, readers: readonly Reader[]): (reader: Reader) => boolean {
  const earlier = lazy(() => {
    const files = unique(readers.flatMap(({ from }) => base.sources.file(from.file) ?? []));
    return groupBy(base.deployed(files), (object) => `${identityOf(object)}\0${object.target.id}`);
  });
  return ({ from }) => {
    const [was] = earlier().get(`${identityOf(from)}\0${from.target.id}`) ?? [];
    const template = valueAt(from.value, 'spec', 'template');
    const waits = valueAt(from.value, 'spec', 'updateStrategy', 'type') === 'OnDelete';
    return (
      was !== undefined && template !== undefined && !waits && !isSame(valueAt(was.value, 'spec', 'template'), template)
    );
  };
}
