import type { Operator } from '../catalog/operator';
import { compareReleases, type Release } from '../catalog/releases';
import { analyse, type Analysis } from '../findings/analysis';
import { guideFor, handOverGuide } from '../guide/build-guide';
import type { Guide } from '../guide/guide';
import { upgradeNotesOf } from '../guide/notes';
import { operatorNamed } from '../operators';
import { isShortOf, pitfallOf } from '../rules/upgrades/moves';
import { UsageError } from '../util/errors';
import type { Options } from './options';
import { openWorkspace, parseReleases } from './workspace';

export interface GuideOptions extends Omit<Options, 'base' | 'baseCommit'> {
  readonly operator: string;
  /** By default the oldest release that is pinned, or the newest when none is older than `to`. */
  readonly from?: string;
  readonly to: string;
}

/** Judges the same files twice, as a pull request that only moved the pin would be. */
export async function guide(options: GuideOptions): Promise<Guide> {
  const workspace = await openWorkspace(options);
  const { tree, settings } = workspace;
  const operator = operatorNamed(options.operator, settings.operators);
  const { id } = operator;
  if (!operator.upstream) throw new UsageError(`The releases of ${id} are not on record. Name a built-in operator.`);

  const releaseOf = (text: string) => parseReleases({ [id]: text }, settings.operators)[id] ?? text;
  const to = releaseOf(options.to);

  const today = await analyse(workspace);
  const pins = today.head.pinned.inForce.filter((pin) => pin.operator === operator);
  const running = pins.flatMap(({ releases }) => releases.slice(-1)).sort(compareReleases);
  const pinned = running.find((release) => compareReleases(release, to) < 0) ?? running.at(-1);
  const given = options.from ?? pinned;
  const handOver = !options.from && (pinned ?? to) === to && handOverTo(operator, to, today);
  if (handOver) return handOver;
  if (!given) throw new UsageError(`No release of ${id} is pinned here. Say which one runs with --from.`);
  const from = releaseOf(given);

  const at = (release: string) => ({
    ...settings,
    releases: { ...settings.releases, [id]: release },
    upgrading: new Set([id]),
  });
  const goal = pitfallOf({ operator, from, to })?.instead ?? to;
  const analysis = await analyse({ ...workspace, settings: at(goal), base: { commit: '', tree, settings: at(from) } });

  // Where the pins differ, an environment that is at the goal already, or past it, is no part of the move.
  const moves = (releases: readonly Release[]) =>
    !running.includes(from) ||
    from === to ||
    !releases.length ||
    releases.some((each) => isShortOf(each, to, { from, to }));
  const movingFiles = new Set(today.resources.flatMap((each) => (moves(each.installation.releases) ? each.file : [])));
  const resources = analysis.resources.filter(
    (resource) => resource.operator === operator && resource.isInUse && movingFiles.has(resource.file),
  );
  const movingPins = pins.filter(({ releases }) => moves(releases));
  return guideFor({ operator, from, to, resources, pins: movingPins, snapshot: analysis.head }, analysis);
}

/** When the operator does not move, the question is how to hand it the resources of the one that it replaces. */
function handOverTo(successor: Operator, to: string, analysis: Analysis): Guide | undefined {
  const resources = analysis.resources.filter(
    ({ operator }) => upgradeNotesOf(operator).successor?.operator === successor.id,
  );
  const [first] = resources;
  const from = first?.installation.releases.at(-1);
  if (!first || !from) return undefined;
  return handOverGuide(
    { operator: first.operator, from, to, resources, pins: [], snapshot: analysis.head },
    successor,
    analysis,
  );
}
