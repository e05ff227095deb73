import { catalogOf } from '../catalog/catalog';
import { compareReleases } from '../catalog/releases';
import type { Change } from '../change';
import type { Analysis } from '../check';
import { unique } from '../collections';
import { fileOf } from '../manifests/document';
import type { Manifest } from '../manifests/manifest';
import type { Operator } from '../operators/operator';
import { count, listed } from '../words';
import { closingSteps, dangersOf } from './closing-steps';
import { crdUpdateSteps, storageSteps } from './crd-steps';
import type { Guide, Stage, Step } from './guide';
import { findingSteps, type ShowFiles, VersionTracker } from './manifest-steps';
import { encountersOf, isDowngrade, movesIn, pathOf, pitfallOf } from './moves';
import type { Move, ReleaseNote } from './notes';

/** The guide makes steps of its own for what these rules find. */
const plannedRules = ['api-version-unserved', 'api-version-deprecated', 'behaviour-change', 'upgrade-path'];

export const guidesFor = (change: Change, analysis: Analysis): Guide[] =>
  movesIn(change).flatMap((move) => (move.operator.upstream ? guideFor(move, analysis) : []));

export function guideFor(requested: Move, { judged, change, workspace }: Analysis): Guide {
  const pitfall = pitfallOf(requested);
  const move = pitfall ? { ...requested, to: pitfall.instead } : requested;
  const { operator, from, resources } = move;
  const show: ShowFiles = (paths) => unique(paths).sort().map(workspace.show);

  // What the release does to a resource, and not what the same pull request did to it by hand.
  const moving = new Set<Manifest | undefined>(resources);
  const untouched = (path: string) => change?.base.sources.tree.get(path) === workspace.tree.get(path);
  const brought = judged.filter(
    ({ rule, problem, severity, status }) =>
      status === 'new' &&
      severity !== 'notice' &&
      moving.has(problem.subject) &&
      !plannedRules.includes(rule.id) &&
      (problem.releases !== undefined || untouched(fileOf(problem.site).path)),
  );

  const path = pathOf(move);
  const procedure = operator.upgrade?.procedure?.(move, (chosen) => show(chosen.map(({ file }) => file)));
  const usual = usualStages(move, findingSteps(brought, show), show);
  const stages = procedure ? [...procedure.stages, ...notesOnly(move, show)] : usual.stages;
  const breaks =
    Boolean(procedure) || path.length > 2 || usual.converts || brought.some(({ severity }) => severity === 'error');
  const needsCare = breaks || stages.flatMap(({ steps }) => steps).length > 1;

  const newest = catalogOf(operator.id).releases.at(-1) ?? move.to;
  const verdict = [
    pitfall && `Go to ${move.to} instead: in ${requested.to} ${pitfall.reason}.`,
    procedure?.verdict ?? verdictOn(move, stages, needsCare, breaks),
    compareReleases(move.to, newest) > 0 && `What changed after ${newest} is not on record, so read its release notes.`,
  ];
  return {
    operator: { id: operator.id, title: operator.title },
    from,
    to: requested.to,
    risk: breaks ? 'breaking' : pitfall ? 'care' : !resources.length ? 'unchecked' : needsCare ? 'care' : 'harmless',
    verdict: verdict.filter(Boolean).join(' '),
    path,
    ...(needsCare ? { stages, ...closingSteps(move) } : { stages: [], dangers: [], verify: [], rollBack: [] }),
  };
}

/** The guide from a retired operator to the one that takes over its Secrets. `move.to` is a release of the latter. */
export function handOverGuide(move: Move, successor: Operator, { workspace }: Analysis): Guide | undefined {
  const filesOf = (chosen: readonly Manifest[]) => unique(chosen.map(({ file }) => workspace.show(file))).sort();
  const procedure = move.operator.upgrade?.successor?.procedure(move, filesOf);
  return (
    procedure && {
      operator: { id: successor.id, title: successor.title },
      from: move.operator.id,
      to: move.to,
      risk: 'breaking',
      path: [move.operator.id, move.to],
      ...procedure,
      dangers: dangersOf(move),
      verify: [],
      rollBack: [{ text: 'Until the last step, revert the conversion and start the old operator again.' }],
    }
  );
}

function verdictOn(move: Move, stages: readonly Stage[], needsCare: boolean, breaks: boolean): string {
  const stops = pathOf(move).slice(1, -1);
  const pullRequests = stages.filter(({ where }) => where === 'pull request').length;
  const amount = count(unique(move.resources.map(({ document }) => document)).length, 'resource');
  const none = move.resources.length ? '' : 'None of its resources are in this repository, so none were checked. ';
  if (stops.length) return `${none}Do not go there in one step. Stop at ${listed(stops)} on the way.`;
  if (!needsCare) return none.trim() || `Nothing that changes affects the ${amount} here.`;
  if (breaks)
    return `Merging only the bump breaks resources here. It takes ${count(pullRequests, 'pull request')}, in this order.`;
  return `${none}${none ? 'Go' : 'The manifests still apply, but go'} through the steps before you merge.`;
}

function noteSteps(hop: Move, when: NonNullable<ReleaseNote['when']>, show: ShowFiles): Step[] {
  return encountersOf(hop)
    .filter(({ note }) => (note.when ?? 'before') === when)
    .map(({ note, text, entering, affected }) => ({
      text: entering && note.advice ? `${text} ${note.advice}` : text,
      commands: entering ? note.commands : undefined,
      files: show(affected.map(({ resource }) => resource.file)),
    }));
}

const stage = (where: Stage['where'], title: string, steps: readonly Step[]): Stage[] =>
  steps.length ? [{ where, title, steps }] : [];

const notesOnly = (move: Move, show: ShowFiles): Stage[] =>
  stage(
    'cluster',
    'Also check',
    (['before', 'cluster', 'with'] as const).flatMap((when) => noteSteps(move, when, show)),
  );

/** For each hop: ready the manifests, ready the cluster, move the pin. */
function usualStages(move: Move, findings: readonly Step[], show: ShowFiles) {
  const path = pathOf(move);
  const tracker = new VersionTracker(show);
  const pinFiles = show(move.pins.flatMap(({ site }) => (site ? fileOf(site).path : [])));
  let converts = false;
  const stages = path.slice(1).flatMap((to, index) => {
    const hop = { ...move, from: path[index] ?? move.from, to };
    const isLast = to === move.to;
    const conversions = tracker.conversionsFor(hop);
    converts ||= move.resources.length > 0 && conversions.before.length + conversions.with.length > 0;
    const setPin = { text: `Set the release to ${to}${isLast ? '' : ', and wait until it runs'}.`, files: pinFiles };
    return [
      ...stage(
        'pull request',
        `${conversions.before.length ? 'Convert' : 'Adjust'} the manifests while ${hop.from} runs`,
        [...conversions.before, ...noteSteps(hop, 'before', show), ...(isLast ? findings : [])],
      ),
      ...stage('cluster', `Prepare the cluster for ${to}`, [
        ...storageSteps(hop),
        ...noteSteps(hop, 'cluster', show),
        ...crdUpdateSteps(hop),
      ]),
      ...stage('pull request', `${isDowngrade(move) ? 'Go back' : 'Upgrade'} to ${to}`, [
        setPin,
        ...conversions.with,
        ...noteSteps(hop, 'with', show),
      ]),
    ];
  });
  return { stages, converts };
}
