import type { Analysis } from '../check';
import type { Release } from '../catalog/releases';

export interface FixRequest {
  /** By operator id: convert to the newest API version that this release serves. */
  readonly to?: Readonly<Record<string, Release>>;
  readonly review?: boolean;
  /** Fix only what the change brought, as the patch on a pull request does. */
  readonly onlyNew?: boolean;
}

/** Lines `startLine` to `endLine` of the file become `replacement`. No line on either side holds a secret value. */
export interface Suggestion {
  readonly file: string;
  readonly startLine: number;
  readonly endLine: number;
  readonly replacement: string;
  readonly description: string;
}

/** Paths here are from the root of the repository, as `git apply` takes them. */
export interface FixPlan {
  readonly files: readonly string[];
  /** For `git apply`. It carries no line that holds a secret value, as context or otherwise. */
  readonly diff: string;
  /** The safe fixes that stand alone. */
  readonly suggestions: readonly Suggestion[];
  /** What was not fixed, or is fixed by `write` but cannot be in `diff`, with the reason. */
  readonly leftOut: readonly { readonly file: string; readonly reason: string }[];
  /** Applies the fixes to the work tree. */
  write(): void;
}

export async function planFixes(_analysis: Analysis, _request: FixRequest): Promise<FixPlan> {
  return { files: [], diff: '', suggestions: [], leftOut: [], write() {} };
}
