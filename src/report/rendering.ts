import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Analysis } from '../findings/analysis';
import type { FixPlan } from '../fixes/plan';
import { treePath } from '../tree/paths';
import { cached, lazy } from '../util/collections';
import type { FailOn } from './report';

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

export function renderingOf(analysis: Analysis, cwd = '.') {
  const { root, tree, base } = analysis.workspace;
  const start = realpathSync(cwd);
  const paths = new Map<string, string>();
  const fromRoot = (file: string) => cached(paths, file, () => treePath(root, resolve(start, file)));
  return {
    plan: lazy(async () => (await import('../fixes/plan')).planFixes(analysis, { onlyNew: true })),
    fromRoot,
    touches: (file: string) => base !== undefined && base.tree.get(fromRoot(file)) !== tree.get(fromRoot(file)),
  } satisfies ReportContext;
}
