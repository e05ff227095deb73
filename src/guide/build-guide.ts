import type { Operator } from '../catalog/operator';
import { isIn, type Release } from '../catalog/releases';
import type { Analysis } from '../findings/analysis';
import type { Judged } from '../findings/judge';
import { fileOf } from '../manifests/document';
import type { Manifest } from '../manifests/manifest';
import { encountersOf, isDowngrade, isShortOf, movesIn, pathOf, pitfallOf } from '../rules/upgrades/moves';
import type { Move, ReleaseNote } from '../rules/upgrades/notes';
import type { Change } from '../secrets/change';
import { unique } from '../util/collections';
import { closingSteps, dangersOf } from './closing-steps';
import { crdUpdateSteps, storageSteps } from './crd-steps';
import type { Guide, Stage, Step } from './guide';
import { fieldMoveSteps, findingSteps, type ShowFiles, VersionTracker } from './manifest-steps';
import { upgradeNotesOf } from './notes';
import { lastOnRecord, remarksOn, verdictOn } from './verdict';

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
  const concerning = judged.filter(({ problem }) => moving.has(problem.subject));
  const brought = concerning.filter(
    ({ rule, problem: { releases, site }, severity, status }) =>
      status === 'new' &&
      severity !== 'notice' &&
      !plannedRules.includes(rule.id) &&
      (releases === undefined ? untouched(fileOf(site).path) : !pitfall || isIn(move.to, releases)),
  );

  const path = pathOf(move);
  const procedure = upgradeNotesOf(operator).procedure?.(move, (chosen) => show(chosen.map(({ file }) => file)));
  const usual = usualStages(move, brought, show);
  const stages = procedure ? withNotes(procedure.stages, move, show) : usual.stages;
  const breaks =
    Boolean(procedure) || path.length > 2 || usual.converts || brought.some(({ severity }) => severity === 'error');
  const needsCare = breaks || stages.flatMap(({ steps }) => steps).length > 1;

  const verdict = [
    pitfall && `Go to ${move.to} instead: in ${requested.to} ${pitfall.reason}.`,
    procedure?.verdict ?? verdictOn(move, stages, needsCare, breaks),
    ...remarksOn(move, concerning, Boolean(procedure) || usual.converts),
  ];
  const deletions = findingSteps(
    brought.filter(({ rule, problem }) => (problem.effect ?? rule.effect) === 'deleted'),
    show,
  );
  return {
    operator: { id: operator.id, title: operator.title },
    from,
    to: requested.to,
    risk: breaks ? 'breaking' : lesserRisk(move, needsCare, Boolean(pitfall)),
    verdict: verdict.filter(Boolean).join(' '),
    path,
    ...(needsCare
      ? { stages, dangers: [...deletions, ...dangersOf(move)], ...closingSteps(move, stages) }
      : { stages: [], dangers: [], verify: [], rollBack: [] }),
  };
}

function lesserRisk(move: Move, needsCare: boolean, avoidsPitfall: boolean): Guide['risk'] {
  if (avoidsPitfall) return 'care';
  if (!move.resources.length || lastOnRecord(move)) return 'unchecked';
  return needsCare ? 'care' : 'harmless';
}

/** The guide from a retired operator to the one that takes over its Secrets. `move.to` is a release of the latter. */
export function handOverGuide(move: Move, successor: Operator, { workspace }: Analysis): Guide | undefined {
  const filesOf = (chosen: readonly Manifest[]) => unique(chosen.map(({ file }) => workspace.show(file))).sort();
  const procedure = upgradeNotesOf(move.operator).successor?.procedure(move, filesOf);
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

/** What has to be seen to before the new release runs goes ahead of an operator's own procedure. */
const withNotes = (stages: readonly Stage[], move: Move, show: ShowFiles): Stage[] => [
  ...stage('pull request', `Adjust the manifests while ${move.from} runs`, noteSteps(move, 'before', show)),
  ...stage('cluster', `Prepare the cluster for ${move.to}`, noteSteps(move, 'cluster', show)),
  ...stages,
  ...stage('cluster', 'Also check', noteSteps(move, 'with', show)),
];

/** The pins that a hop has to move. In a pull request they are at the last release already. */
const pinFilesFor = (to: Release, move: Move): string[] =>
  move.pins.flatMap(({ site, releases }) =>
    site && (releases.includes(move.to) || !releases.length || releases.some((each) => isShortOf(each, to, move)))
      ? fileOf(site).path
      : [],
  );

/** For each hop: ready the manifests, ready the cluster, move the pin. */
function usualStages(move: Move, brought: readonly Judged[], show: ShowFiles) {
  const path = pathOf(move);
  const tracker = new VersionTracker(show);
  const byHand = brought.filter(({ problem }) => !problem.fix?.converts);
  let converts = false;
  const stages = path.slice(1).flatMap((to, index) => {
    const hop = { ...move, from: path[index] ?? move.from, to };
    const isLast = to === move.to;
    const conversions = tracker.conversionsFor(hop);
    converts ||= move.resources.length > 0 && conversions.before.length + conversions.with.length > 0;
    const setPin = {
      text: `Set the release to ${to}${isLast ? '' : ', and wait until it runs'}.`,
      files: show(pinFilesFor(to, move)),
    };
    return [
      ...stage(
        'pull request',
        `${conversions.before.length ? 'Convert' : 'Adjust'} the manifests while ${hop.from} runs`,
        [...conversions.before, ...noteSteps(hop, 'before', show), ...(isLast ? findingSteps(byHand, show) : [])],
      ),
      ...stage('cluster', `Prepare the cluster for ${to}`, [
        ...storageSteps(hop, move.from),
        ...noteSteps(hop, 'cluster', show),
        ...crdUpdateSteps(hop),
      ]),
      ...stage('pull request', `${isDowngrade(move) ? 'Go back' : 'Upgrade'} to ${to}`, [
        setPin,
        ...conversions.with,
        ...(isLast && !conversions.with.length ? fieldMoveSteps(move, brought, show) : []),
        ...noteSteps(hop, 'with', show),
      ]),
    ];
  });
  return { stages, converts };
}
