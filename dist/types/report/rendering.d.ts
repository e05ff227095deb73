import type { Analysis } from '../findings/analysis.js';
import type { FixPlan } from '../fixes/plan.js';
import type { FailOn } from './report.js';
/** What a format may need besides the report. `file` is a path as the report has it. */
export interface ReportContext {
    readonly colour?: boolean;
    readonly failOn?: FailOn;
    /** The patch for the new findings. Costs a second run, so only a format that shows it asks. */
    readonly plan?: () => Promise<FixPlan>;
    /** The path from the root of the repository, which is how GitHub and GitLab name files. */
    readonly fromRoot?: (file: string) => string;
    /** Whether the change edits the file, so that a reviewer sees it. */
    readonly touches?: (file: string) => boolean;
}
export declare function renderingOf(analysis: Analysis, cwd?: string): {
    plan: () => Promise<FixPlan & import("../fixes/plan.js").WritePlan>;
    fromRoot: (file: string) => string;
    touches: (file: string) => boolean;
};
