import type { Value } from '../value';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** An HCL expression or block body. What only Terraform can work out is an `Unknown` that holds its text. */
export interface Expression {
  readonly value: Value;
  /** For a string, just inside its quotes. */
  readonly start: number;
  /** Of an object, tuple or body. */
  readonly entries?: ReadonlyMap<string | number, HclEntry>;
  /** Of `yamlencode`, `jsonencode`, `yamldecode` and `jsondecode`. */
  readonly argument?: Expression;
  readonly heredoc?: Heredoc;
  readonly load?: Load;
}

/** A call of `file` or `templatefile` whose path is written out. */
export interface Load {
  /** From the module's folder. */
  readonly path: string;
  readonly isTemplate: boolean;
}

export interface HclEntry {
  readonly keyStart: number;
  readonly expression: Expression;
}

/** The lines between the two markers. */
export interface Heredoc extends Span {
  /** What `<<-` takes off every line. */
  readonly indent: number;
  /** Each `${...}`, and each outermost `%{ if }` or `%{ for }` with all that it encloses. */
  readonly interpolations: readonly Span[];
}

export interface BlockSyntax {
  readonly type: string;
  readonly labels: readonly string[];
  readonly body: Expression;
}

export interface FileSyntax {
  /** Attributes outside any block come last, as a block of the type `values`. */
  readonly blocks: readonly BlockSyntax[];
  /** Where the first part that is not HCL starts. Blocks that hold such a part are left out. */
  readonly errorAt?: number;
}

export type HclParser = (text: string) => FileSyntax;
