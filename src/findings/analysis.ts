import type { Config } from '../deploy/config';
import type { Settings } from '../deploy/settings';
import { fileOf, offsetOf } from '../manifests/document';
import type { Resource } from '../releases/resource';
import { type Change, changeBetween } from '../secrets/change';
import { chartsReached } from '../secrets/charts-reached';
import { readSnapshot, type Snapshot } from '../secrets/snapshot';
import { isInOtherCheckout } from '../tree/checkouts';
import { withStoreAnswers } from '../stores/store-answers';
import type { Tree } from '../tree/source-file';
import { judge, type Judged } from './judge';
import { addedSuppressions } from './policy-changes';
import { isSuppressed, type SuppressionPolicy, suppressionsIn } from './suppressions';

/** A finished run, before it is put into words. Fixes and guides start from this. */
export interface Analysis {
  readonly workspace: Workspace;
  readonly head: Snapshot;
  readonly change: Change | undefined;
  /** The resources in the paths that were asked for, or built by an overlay there. */
  readonly resources: readonly Resource[];
  /** The problems in the paths that were asked for, less the suppressed ones. */
  readonly judged: readonly Judged[];
  readonly suppressed: readonly Judged[];
}

/** Options, resolved: the files of head and base, and what to read each with. */
export interface Workspace {
  /** Absolute. Paths in trees start here. */
  readonly root: string;
  readonly tree: Tree;
  readonly settings: Settings;
  readonly base?: { readonly commit: string; readonly tree: Tree; readonly settings: Settings };
  /** Suppressions that the change adds do not count. */
  readonly trustsBase?: boolean;
  /** Whether a path is among those that were asked for. */
  readonly inScope: (path: string) => boolean;
  /** A path from the root as one from the working directory. */
  readonly show: (path: string) => string;
}

export async function analyse(workspace: Workspace): Promise<Analysis> {
  const { inScope } = workspace;
  const { head, change } = await readWithCharts(workspace);
  const found = judge(head, change).flatMap((each) => {
    if (!isInOtherCheckout(fileOf(each.problem.site).path)) return concerns(each, workspace) ? each : [];
    // Another checkout's old findings are its own business, and its files are not ours to edit.
    return change && each.status === 'new' ? { ...each, problem: { ...each.problem, fix: undefined } } : [];
  });
  const isSilenced = silencerFor(workspace, change);
  const suppressed = new Set(found.filter(isSilenced));
  return {
    workspace,
    head,
    change,
    resources: head.resources.filter(({ file, build }) => inScope(file) || build?.overlays.some(inScope)),
    judged: found.filter((each) => !suppressed.has(each)),
    suppressed: [...suppressed],
  };
}

/** With a base, a first reading pulls no chart, and tells which ones the change reaches. */
async function readWithCharts(workspace: Workspace) {
  const first = await readSides(workspace, workspace.base && new Set());
  const reached = workspace.settings.pullCharts && first.change && chartsReached(first.change);
  return reached?.size ? readSides(workspace, reached) : first;
}

async function readSides({ tree, settings, base: given }: Workspace, reached: ReadonlySet<string> | undefined) {
  const base =
    given && (await readSnapshot(given.tree, { ...given.settings, chartsReached: reached }).then(withStoreAnswers));
  const head = await readSnapshot(tree, { ...settings, chartsReached: reached }, base).then(withStoreAnswers);
  return { head, change: base && changeBetween(base, head) };
}

/** Asking for a pin or an overlay also asks for what it does to other files. */
const concerns = ({ problem: { site, subject, related } }: Judged, { inScope }: Workspace): boolean =>
  inScope(fileOf(site).path) ||
  Boolean(subject?.build?.overlays.some(inScope) || related?.some((other) => inScope(fileOf(other.site).path)));

function silencerFor({ settings, trustsBase }: Workspace, change: Change | undefined): (judged: Judged) => boolean {
  const { requireReason }: Config & SuppressionPolicy = settings.config;
  const added = new Set(trustsBase && change ? addedSuppressions(change).map(({ suppression }) => suppression) : []);
  return ({ rule, problem: { site, formerRule = rule.id } }) => {
    const file = fileOf(site);
    const counting = suppressionsIn(file).filter((each) => (each.hasReason || !requireReason) && !added.has(each));
    return counting.length > 0 && isSuppressed(counting, [rule.id, formerRule], file.positionOf(offsetOf(site)).line);
  };
}
