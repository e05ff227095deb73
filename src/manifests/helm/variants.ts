import { firstFrom, type Gap } from '../masking/gaps';
import { blank, filler } from '../masking/masks';
import type { MaskedText } from '../masking/read-masked';
import type { Roles } from './roles';
import { type Block, type Branch, isBlock, type Piece, piecesIn, type Template, type TemplateNode } from './template';

/** Which branch is taken, by the condition of its block. */
export type BranchRoute = ReadonlyMap<string, number>;
export type Choices = Pick<BranchRoute, 'get'>;
export type Extent = readonly [start: number, end: number];

/** A stretch of a template with some branches taken and the rest left out. */
export interface Variant extends MaskedText {
  readonly pieces: readonly Piece[];
}

/** The ways to read one template. */
export class Variants {
  constructor(
    private readonly template: Template,
    readonly roles: Roles,
  ) {}

  /** The text that `choices` give, with every piece where it is in the file. */
  mask(nodes: readonly TemplateNode[], choices: Choices, extent: Extent): Variant {
    const { source, masks } = this.template;
    const pieces: Piece[] = [];
    const gaps: Gap[] = [];
    const show = (node: TemplateNode): void => {
      if (isBlock(node)) {
        const branch = this.#taken(node, choices);
        if (branch) within(branch.nodes, extent).forEach(show);
        // A loop may run again.
        const loops = branch === node.branches[0] && node.keyword === 'range';
        for (const piece of this.roles.get(node)?.standIn ?? []) if (!branch || (loops && piece.gap)) show(piece);
      } else if (node.gap) gaps.push(node.gap);
      else pieces.push(node);
    };
    within(nodes, extent).forEach(show);

    let [text, at] = ['', extent[0]];
    for (const piece of pieces) {
      text += spaceBefore(piece, source.slice(at, piece.offset)) + piece.text;
      at = piece.end;
    }
    text += blank(source.slice(at, extent[1]));
    return { text, offset: extent[0], masks, gaps: gaps.sort((a, b) => a.offset - b.offset), pieces };
  }

  /** For each branch of the blocks that `isWanted` picks, the fewest choices on top of `base` that reach it. */
  routes(
    nodes: readonly TemplateNode[],
    base: Choices,
    extent: Extent,
    isWanted: (block: Block) => boolean,
  ): BranchRoute[] {
    const routes: BranchRoute[] = [];
    const visit = (inner: readonly TemplateNode[], route: BranchRoute): void => {
      for (const block of within(inner, extent).filter(isBlock)) {
        const condition = this.roles.get(block)?.condition ?? '';
        const settled = route.get(condition) ?? base.get(condition);
        if (settled !== undefined) visit(block.branches[settled]?.nodes ?? [], route);
        if (settled !== undefined || !isWanted(block)) continue;
        for (const [index, branch] of block.branches.entries()) {
          if (!isWorthReading(branch)) continue;
          const longer = new Map(route).set(condition, index);
          routes.push(longer);
          visit(branch.nodes, longer);
        }
      }
    };
    visit(nodes, new Map());
    return routes;
  }

  #taken(block: Block, choices: Choices): Branch | undefined {
    const role = this.roles.get(block);
    const choice = role && choices.get(role.condition);
    if (choice !== undefined) return block.branches[choice];
    return role?.standIn ? undefined : block.branches.find(isWorthReading);
  }
}

/** The lines of a block scalar are one string, which no single branch completes. */
const isWorthReading = ({ nodes }: Branch): boolean => piecesIn(nodes).some(({ place }) => place !== 'scalar');

function within(nodes: readonly TemplateNode[], [start, end]: Extent): TemplateNode[] {
  const first = firstFrom(nodes, start);
  return nodes.slice((nodes[first - 1]?.end ?? 0) > start ? first - 1 : first, firstFrom(nodes, end));
}

/** Text as long as `written` that puts `piece` in the column, or next to the text, where Helm prints it. */
function spaceBefore({ column, lead, place }: Piece, written: string): string {
  if (column !== undefined) {
    const indent = Math.min(column, written.length);
    const isAsWritten = written.at(-indent - 1) === '\n' && !written.trim();
    if (isAsWritten) return written;
    if (place === 'scalar') return `\n${' '.repeat(indent)}`.slice(0, written.length).padEnd(written.length, filler);
    return blank(written.slice(0, written.length - indent)) + ' '.repeat(indent);
  }
  return place === 'value' || place === 'comment'
    ? ' '.repeat(written.length)
    : lead.slice(0, written.length).padEnd(written.length, filler);
}

/**
 * Puts routes together into at most `most` sets of choices. Up to `apart` routes stay on their own, and the later ones
 * join a set that does not contradict them. `left` counts those that fit nowhere.
 */
export function pack(routes: readonly BranchRoute[], apart: number, most: number): { sets: Choices[]; left: number } {
  const sets: Map<string, number>[] = [];
  let left = 0;
  for (const [index, route] of routes.entries()) {
    const agrees = (set: Choices) =>
      [...route].every(([condition, choice]) => (set.get(condition) ?? choice) === choice);
    const turn = apart ? index % apart : 0;
    const set = sets.length < apart ? undefined : [...sets.slice(turn), ...sets.slice(0, turn)].find(agrees);
    if (set) for (const [condition, choice] of route) set.set(condition, choice);
    else if (sets.length < most) sets.push(new Map(route));
    else left++;
  }
  return { sets, left };
}
