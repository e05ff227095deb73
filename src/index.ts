import { analyse } from './findings/analysis';
import type { FixPlan, FixRequest } from './fixes/plan';
import type { Guide } from './guide/guide';
import type { GuideOptions } from './run/upgrade-guide';
import type { Listing, ListOptions } from './run/list';
import type { Options } from './run/options';
import { openWorkspace, parseReleases } from './run/workspace';

export { check } from './run/check';
export { UsageError } from './util/errors';
export type { Finding, OperatorRelease } from './findings/finding';
export { type FailOn, fails, type Report } from './report/report';
export { type Format, render, renderGuide } from './report';
export type { FixPlan, Guide, GuideOptions, Listing, ListOptions, Options };
export type * from './plan/shapes';

export type FixOptions = Omit<Options, 'input'> & FixRequest;

/** Plans the fixes. No file changes until the plan's `write` is called. */
export async function fix(options: FixOptions = {}): Promise<FixPlan> {
  const [workspace, { planFixes }] = await Promise.all([openWorkspace(options), import('./fixes/plan')]);
  const to = parseReleases(options.to ?? {}, workspace.settings.operators);
  const [analysis, { withLatest }] = await Promise.all([analyse(workspace), import('./fixes/pins')]);
  return planFixes(analysis, { ...options, to: withLatest(options.to ?? {}, to, analysis) });
}

export const guide = async (options: GuideOptions): Promise<Guide> =>
  (await import('./run/upgrade-guide')).guide(options);

/** What `list --format json` prints. */
export const list = async (options: ListOptions = {}): Promise<Listing> => (await import('./run/list')).list(options);
