import type { Report } from '../findings/finding';
import type { FixPlan } from '../fixes/plan';

export const formats = ['text', 'json', 'markdown', 'github', 'sarif', 'junit', 'gitlab'] as const;
export type Format = (typeof formats)[number];

export interface Rendering {
  readonly colour?: boolean;
  /** The patch for the new findings. Costs a second run, so only a format that shows it asks. */
  readonly plan?: () => Promise<FixPlan>;
}

export async function render(report: Report, _format: Format, _rendering: Rendering = {}): Promise<string> {
  return `${JSON.stringify(report, null, 2)}\n`;
}
