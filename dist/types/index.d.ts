import type { FixPlan, FixRequest } from './fixes/plan.js';
import type { Guide } from './guide/guide.js';
import type { GuideOptions } from './run/upgrade-guide.js';
import type { Listing, ListOptions } from './run/list.js';
import type { Options } from './run/options.js';
export { check } from './run/check.js';
export { UsageError } from './util/errors.js';
export type { Finding, OperatorRelease } from './findings/finding.js';
export { type FailOn, fails, type Report } from './report/report.js';
export { type Format, render, renderGuide } from './report/index.js';
export type { FixPlan, Guide, GuideOptions, Listing, ListOptions, Options };
export type * from './plan/shapes.js';
export type FixOptions = Omit<Options, 'input'> & FixRequest;
/** Plans the fixes. No file changes until the plan's `write` is called. */
export declare function fix(options?: FixOptions): Promise<FixPlan>;
export declare const guide: (options: GuideOptions) => Promise<Guide>;
/** What `list --format json` prints. */
export declare const list: (options?: ListOptions) => Promise<Listing>;
