import type { Action } from '../../util/go/template-actions';
import type { Gap } from '../masking/gaps';
import type { Masks } from '../masking/masks';

/** Something that a template prints: the text of a line between actions, or the output of one action. */
export interface Piece {
  readonly offset: number;
  readonly end: number;
  /** As long as the piece: its own text, or a mask. Empty for a gap. */
  readonly text: string;
  /** Set when it prints whole lines of its own. */
  readonly gap?: Gap;
  /** Where it starts a line of the output. Undefined when it goes on with one. */
  readonly column: number | undefined;
  /** The white space that is printed before it. */
  readonly lead: string;
  /** `value` is where a scalar may start; `scalar` is inside a `|` or `>` block. */
  readonly place: 'value' | 'scalar' | 'comment' | 'other';
  /** What its line declares, if that is one of a document's own. */
  readonly header: 'apiVersion' | 'kind' | 'separator' | undefined;
  /** How many `---` came before it. */
  readonly section: number;
  readonly branch: Branch | undefined;
}

export interface Branch {
  readonly block: Block;
  readonly opener: Action;
  readonly nodes: TemplateNode[];
}

/** An `if`, `with` or `range`, with its `else` branches. */
export interface Block {
  readonly offset: number;
  end: number;
  readonly keyword: string;
  readonly parent: Branch | undefined;
  readonly branches: Branch[];
}

export type TemplateNode = Piece | Block;

/** A file, or one `define` in it. */
export interface Body {
  readonly offset: number;
  end: number;
  readonly isDefine: boolean;
  readonly nodes: TemplateNode[];
}

export interface Template {
  readonly source: string;
  readonly masks: Masks;
  readonly bodies: readonly Body[];
}

export const isBlock = (node: TemplateNode): node is Block => 'branches' in node;

/** The pieces of every branch that mean something to YAML, in order. */
export function piecesIn(nodes: readonly TemplateNode[], found: Piece[] = []): Piece[] {
  for (const node of nodes) {
    if (isBlock(node)) for (const branch of node.branches) piecesIn(branch.nodes, found);
    else if (node.place !== 'comment') found.push(node);
  }
  return found;
}

/** A branch and those around it, innermost first. */
export const chainOf = (branch: Branch | undefined): Branch[] =>
  branch ? [branch, ...chainOf(branch.block.parent)] : [];
