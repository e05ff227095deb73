import type { Operator } from '../catalog/operator';
import { compareReleases, type Release } from '../catalog/releases';
import { handOverFor, sourcesFor } from '../conversions/conversion';
import { analyse, type Analysis } from '../findings/analysis';
import { latestOf } from '../fixes/pins';
import { guideFor } from '../guide/build-guide';
import type { Guide } from '../guide/guide';
import { handOverGuide } from '../guide/hand-over-guide';
import { operatorNamed } from '../operators';
import { isShortOf, pitfallOf } from '../rules/upgrades/moves';
import { UsageError } from '../util/errors';
import { listed } from '../util/words';
import type { Options } from './options';
import { openWorkspace, parseReleases } from './workspace';

export interface GuideOptions extends Omit<Options, 'base' | 'baseCommit'> {
  readonly operator: string;
  /** By default the oldest release that is pinned, or the newest when none is older than `to`. Or else the operator to take over from. */
  readonly from?: string;
  readonly to: string;
  /** For a hand-over, as `fix` takes them. */
  readonly into?: string;
  readonly decrypt?: boolean;
}

/** Judges the same files twice, as a pull request that only moved the pin would be. */
export async function guide(options: GuideOptions): Promise<Guide> {
  const workspace = await openWorkspace(options);
  const { tree, settings } = workspace;
  const operator = operatorNamed(options.operator, settings.operators);
  const { id } = operator;
  if (!operator.upstream) throw new UsageError(`The releases of ${id} are not on record. Name a built-in operator.`);

  const releaseOf = (text: string) => parseReleases({ [id]: text }, settings.operators)[id] ?? text;
  const asked = releaseOf(options.to);

  const today = await analyse(workspace);
  const to = options.to === 'latest' ? latestOf(id, asked, today) : asked;
  const pins = today.head.pinned.inForce.filter((pin) => pin.operator === operator);
  const running = pins.flatMap(({ releases }) => releases.slice(-1)).sort(compareReleases);
  const pinned = running.find((release) => compareReleases(release, to) < 0) ?? running.at(-1);
  const given = options.from ?? pinned;
  // When the operator does not move, the question is how to hand it the resources of one that is abandoned.
  const abandoned = !options.from && (pinned ?? to) === to ? abandonedFor(operator, today) : undefined;
  const source =
    abandoned ??
    (options.from && /^[a-z][a-z-]+$/.test(options.from) && options.from !== 'latest' ? options.from : undefined);
  const sources = () =>
    sourcesFor(id, settings.operators).filter((each) =>
      today.resources.some((resource) => handOverFor(resource, each)),
    );
  const hint = () => (sources().length ? ` To take Secrets over, give --from ${listed(sources(), 'or')}.` : '');
  if (source) {
    if (!sources().includes(source))
      throw new UsageError(`Nothing here goes from "${source}" to ${id}. Give --from a release.${hint()}`);
    return handOverGuide(today, {
      from: source,
      successor: operator,
      to,
      into: options.into,
      decrypt: options.decrypt,
    });
  }
  if (!given) throw new UsageError(`No release of ${id} is pinned here. Say which one runs with --from.${hint()}`);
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

function abandonedFor({ id }: Operator, { resources }: Analysis): string | undefined {
  const abandoned = resources.filter((resource) => handOverFor(resource, undefined)?.successor === id);
  return (abandoned.find(({ isInUse }) => isInUse) ?? abandoned[0])?.operator.id;
}
