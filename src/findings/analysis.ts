import { type Change, changeBetween } from '../secrets/change';
import { reportOf } from '../run/check';
import type { Report } from './finding';
import { type Judged, judge } from './judge';
import { isSuppressed, suppressionsIn } from './suppressions';
import { fileOf, offsetOf } from '../manifests/document';
import type { Options } from '../run/options';
import type { Resource } from '../releases/resource';
import { readSnapshot, type Snapshot } from '../secrets/snapshot';
import { openWorkspace, type Workspace } from '../run/workspace';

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

export const check = async (options: Options = {}): Promise<Report> =>
  reportOf(await analyse(await openWorkspace(options)));

export async function analyse(workspace: Workspace): Promise<Analysis> {
  const { inScope } = workspace;
  const head = await readSnapshot(workspace.tree, workspace.settings);
  const base = workspace.base && (await readSnapshot(workspace.base.tree, workspace.base.settings));
  const change = base && changeBetween(base, head);
  const found = judge(head, change).filter((each) => concerns(each, workspace));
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

/** Asking for a pin or an overlay also asks for what it does to other files. */
const concerns = ({ problem: { site, subject, related } }: Judged, { inScope }: Workspace): boolean =>
  inScope(fileOf(site).path) ||
  Boolean(subject?.build?.overlays.some(inScope) || related?.some((other) => inScope(fileOf(other.site).path)));

function isSilenced({ rule, problem: { site } }: Judged): boolean {
  const file = fileOf(site);
  return suppressionsIn(file).length > 0 && isSuppressed(file, rule.id, file.positionOf(offsetOf(site)).line);
}
