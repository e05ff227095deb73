import { unique } from '../../util/collections';
import { type Block, chainOf, isBlock, type Piece, piecesIn, type Template, type TemplateNode } from './template';

/** What a block means to the YAML around it. */
interface Role {
  /** The same for blocks of one document that take the same branch. */
  readonly condition: string;
  /** It holds a document's API version, kind or separator. */
  readonly declares: boolean;
  /** What takes its place while no branch is taken. Undefined when the YAML needs one of its branches. */
  readonly standIn: readonly Piece[] | undefined;
}

export type Roles = ReadonlyMap<Block, Role>;

export function rolesIn(template: Template): Roles {
  const roles = new Map<Block, Role>();
  function assign(nodes: TemplateNode[], following: Piece | undefined): void {
    joinAlternatives(nodes);
    let next = following;
    for (const node of nodes.toReversed()) {
      if (!isBlock(node)) {
        if (node.place !== 'comment') next = node;
        continue;
      }
      for (const branch of node.branches) assign(branch.nodes, next);
      const pieces = piecesIn([node]);
      const declares = pieces.some(({ header }) => header);
      const standIn = declares ? undefined : standInFor(node, pieces, next, template);
      roles.set(node, { condition: conditionOf(node, pieces), declares, standIn });
      next = pieces[0] ?? next;
    }
  }
  for (const { nodes } of template.bodies) assign(nodes, undefined);
  return roles;
}

/** Neighbours that each give one document its API version or kind are alternatives, though no `else` says so. */
function joinAlternatives(nodes: TemplateNode[]): void {
  const kept: TemplateNode[] = [];
  let open: { block: Block; header: Piece['header'] } | undefined;
  for (const node of nodes.splice(0)) {
    const headers = isBlock(node) ? unique(piecesIn([node]).flatMap(({ header }) => header ?? [])) : [];
    const header = headers.includes('separator') ? undefined : headers[0];
    if (isBlock(node) && header && header === open?.header) {
      for (const branch of node.branches) open.block.branches.push(Object.assign(branch, { block: open.block }));
      open.block.end = node.end;
      while (kept.at(-1) !== open.block) kept.pop();
      continue;
    }
    if (isBlock(node) || node.place !== 'comment') open = isBlock(node) ? { block: node, header } : undefined;
    kept.push(node);
  }
  for (const node of kept) nodes.push(node);
}

function conditionOf({ keyword, branches, parent, offset }: Block, pieces: readonly Piece[]): string {
  if (keyword !== 'if') return `${offset}`;
  const section = pieces.findLast(({ header }) => header !== 'separator')?.section;
  const scope = chainOf(parent).find(({ block }) => block.keyword !== 'if')?.block.offset;
  return [section, scope, ...branches.map(({ opener }) => opener.body).filter((body) => body !== 'else')].join('\0');
}

const isItem = ({ text }: Piece): boolean => /^-(?:\s|$)/.test(text);
const shapeOf = (piece: Piece) => (isItem(piece) ? 'item' : 'entry');
const continuesLine = (piece: Piece | undefined): boolean =>
  piece !== undefined && !piece.gap && piece.column === undefined;

function standInFor(
  block: Block,
  pieces: readonly Piece[],
  next: Piece | undefined,
  template: Template,
): Piece[] | undefined {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return [];
  const written = template.source.slice(first.offset, last.end);
  if (continuesLine(first) || continuesLine(next)) {
    // Part of a line becomes one unknown, which may take in further lines of a block scalar, but none of the structure.
    const isInline = pieces.slice(1).every((piece) => continuesLine(piece) || piece.place === 'scalar' || piece.gap);
    const startsEntry = first.place !== 'scalar' && (isItem(first) || /^[^"']*:(?:\s|$)/.test(first.text));
    if (!isInline || startsEntry || first.gap) return undefined;
    const end = Math.max(last.end, first.offset + 3);
    const text = template.masks.cover({ written: template.source.slice(first.offset, end) });
    return [{ ...first, end, text, branch: block.parent }];
  }

  // One gap for each collection that the block adds to, from the innermost out.
  const gaps: Piece[] = [];
  let outermost: Piece | undefined;
  for (const piece of pieces) {
    const { column } = piece;
    if (continuesLine(piece) || (column ?? 0) > (outermost?.column ?? Infinity)) continue;
    const shape = piece.gap ? undefined : shapeOf(piece);
    const previous = gaps.at(-1)?.gap;
    if (!previous || previous.column !== column || previous.shape !== shape) {
      gaps.push({ ...piece, text: '', gap: { offset: first.offset, written, column, shape } });
    }
    if (column !== undefined) outermost = piece;
  }
  return next && hangsFrom(next, pieces, outermost) ? undefined : gaps;
}

/** Whether the line after a block belongs under a key or item inside it. */
function hangsFrom(next: Piece, pieces: readonly Piece[], outermost: Piece | undefined): boolean {
  if (next.column === undefined || outermost?.column === undefined) return false;
  if (outermost.place === 'scalar' || (outermost.gap && next.gap)) return false;
  // A list may stand in the column of its key.
  const isItsKey = (piece: Piece) => piece.column === next.column && !piece.gap && !isItem(piece);
  return next.column > outermost.column || (isItem(next) && pieces.some(isItsKey));
}
