import { isIn, type Release } from '../catalog/releases';
import type { Analysis } from '../findings/analysis';
import type { Judged } from '../findings/judge';
import { besidePins } from '../fixes/pins';
import { fileOf } from '../manifests/document';
import type { Manifest } from '../manifests/manifest';
import { encountersOf, isDowngrade, isShortOf, movesIn, pathOf, pitfallOf } from '../rules/upgrades/moves';
import type { Move, ReleaseNote } from '../rules/upgrades/notes';
import type { Change } from '../secrets/change';
import { groupBy, unique } from '../util/collections';
import { closingSteps, dangersOf } from './closing-steps';
import { crdUpdateSteps, storageSteps } from './crd-steps';
import type { Guide, Stage, Step } from './guide';
import { bumpFlag, fixCommand } from './fix-command';
import {
  fieldMoves,
  findingSteps,
  type StagePart,
  type ShowFiles,
  stepsForOtherRepositories,
  VersionTracker,
} from './manifest-steps';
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
  // A pull request may have converted the manifests already, which still has to happen at the right stop.
  const earlier = new Map(change?.kept.map(({ before, after }) => [after, before]));
  const tracker = new VersionTracker(new Map(resources.map((each) => [earlier.get(each) ?? each, each])), show);
  const usual = usualStages(move, tracker, brought, show);
  const stages = procedure ? withNotes(procedure.stages, move, show) : usual.stages;
  const breaks =
    Boolean(procedure) || path.length > 2 || usual.converts || brought.some(({ severity }) => severity === 'error');
  const needsCare = breaks || stages.some(({ steps }) => steps.some(({ text }) => !usual.routine.has(text)));

  const byWeight = encountersOf(move).toSorted((a, b) => Number(!a.note.finding) - Number(!b.note.finding));
  const headlines = [...findingSteps(brought, show), ...byWeight, ...crdUpdateSteps(move)].map(({ text }) => text);
  const verdict = [
    pitfall && `Go to ${move.to} instead: in ${requested.to} ${pitfall.reason}.`,
    procedure?.verdict ?? verdictOn(move, stages, needsCare, breaks, headlines),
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
      ? { stages, dangers: [...deletions, ...dangersOf(move, Boolean(procedure))], ...closingSteps(move, stages) }
      : { stages: [], dangers: [], verify: [], rollBack: [] }),
  };
}

function lesserRisk(move: Move, needsCare: boolean, avoidsPitfall: boolean): Guide['risk'] {
  if (avoidsPitfall) return 'care';
  if (!move.resources.length || lastOnRecord(move)) return 'unchecked';
  return needsCare ? 'care' : 'harmless';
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
function usualStages(move: Move, tracker: VersionTracker, brought: readonly Judged[], show: ShowFiles) {
  const path = pathOf(move);
  const findings = brought.filter(({ problem }) => !problem.fix?.converts);
  let converts = false;
  /** The steps that every bump has here. */
  const routine = new Set<string>();
  const stages = path.slice(1).flatMap((to, index) => {
    const hop = { ...move, from: path[index] ?? move.from, to };
    const isLast = to === move.to;
    const { before, with: together } = tracker.conversionsFor(hop);
    converts ||= before.steps.length + together.steps.length > 0;
    const late = isLast && !together.steps.length ? fieldMoves(move, brought, show) : together;
    // A stop is there for some repository's manifests, if not for these.
    const isForOthers = !before.steps.length && (index > 0 || !move.resources.length);
    const adjustments = [...noteSteps(hop, 'before', show), ...(isLast ? findingSteps(findings, show) : [])];
    const others = isForOthers ? stepsForOtherRepositories(hop) : [];
    const isHere = move.resources.length > 0 && before.steps.length + adjustments.length > 0;

    const pinFiles = show(pinFilesFor(to, move));
    const bump = bumpFlag(hop);
    const beside = Array.from(
      groupBy(besidePins(move.pins, to, move.snapshot), ({ text }) => text),
      ([text, same]) => ({ text, files: show(same.map(({ file }) => file)) }),
    );
    const setPin = {
      text: `Set the release to ${to}${pinFiles.length ? '' : ' where the operator is installed'}${isLast ? '' : ', and wait until it runs'}.`,
      files: pinFiles,
    };
    for (const step of [setPin, ...beside]) routine.add(step.text);
    // The fixes for what the new release brings can go first, unless `fix` would convert for that release as well.
    const fixes = isLast ? findings.flatMap(({ problem }) => problem.fix ?? []) : [];
    const mends = {
      steps: [],
      isFixed: fixes.length > 0,
      needsReview: fixes.some(({ safety }) => safety === 'review'),
      release: to,
    };
    const goFirst = !before.steps.length && !late.steps.length && !tracker.wouldConvert(hop);
    const withBump = goFirst ? late : { ...late, needsReview: late.needsReview || mends.needsReview };
    return [
      ...stage(
        'pull request',
        `${before.steps.length + others.length ? 'Convert' : 'Adjust'} the manifests${isHere ? '' : ' of other repositories'} while ${hop.from} runs`,
        [
          ...withCommand(before.steps, hop, before),
          ...others,
          ...(goFirst ? withCommand(adjustments, hop, mends) : adjustments),
        ],
      ),
      ...stage('cluster', `Prepare the cluster for ${to}`, [
        ...storageSteps(hop, move.from),
        ...noteSteps(hop, 'cluster', show),
        ...crdUpdateSteps(hop),
      ]),
      ...stage('pull request', `${isDowngrade(move) ? 'Go back' : 'Upgrade'} to ${to}`, [
        ...(bump.length
          ? withCommand([setPin, ...late.steps], hop, withBump, bump)
          : [setPin, ...withCommand(late.steps, hop, late)]),
        ...beside,
        ...noteSteps(hop, 'with', show),
      ]),
    ];
  });
  return { stages, converts, routine };
}

/** The first step gets the one command that makes the pull request. */
function withCommand(
  steps: readonly Step[],
  hop: Move,
  part: StagePart,
  flags: readonly string[] = [],
): readonly Step[] {
  const [first] = steps;
  if (!first || !(part.isFixed || flags.length)) return steps;
  const command = fixCommand(hop, part.release, [...flags, ...(part.needsReview ? ['--review'] : [])]);
  return steps.with(0, { ...first, commands: [command] });
}
