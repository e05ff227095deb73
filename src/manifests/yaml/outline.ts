import { EVENT_ID, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import type { Part } from '../document';
import type { Path } from '../value';
import { isMergeKey, keyOf, startOf } from './build';
import { writtenOffset } from './go-leniency';
import { isQuoted } from './go-strictness';
import { type Parsed, parseDocument } from './parse';
import { splitDocuments } from './split';

interface OutlineNode {
  readonly start: number;
  readonly scalar?: ScalarEvent;
  /** Whether a finding on the value is shown here rather than at its key. */
  readonly isInline: boolean;
  readonly children?: Map<string | number, OutlineEntry>;
}

interface OutlineEntry {
  readonly keyStart: number;
  readonly node: OutlineNode;
}

function treeOf({ text, events }: Parsed): OutlineNode {
  const anchors = new Map<string, OutlineNode>();
  let next = 1;

  function read(): OutlineNode {
    const event = events[next++];
    if (!event || !('anchorStart' in event)) return { start: -1, isInline: false };
    const name = text.slice(event.anchorStart, event.anchorEnd);
    const start = startOf(event);
    if (event.type === EVENT_ID.ALIAS) return { ...anchors.get(name), start, isInline: true };
    if (event.type === EVENT_ID.SCALAR) {
      const isInline = isQuoted(event) || (event.style === SCALAR_STYLE.PLAIN && start >= 0);
      const node = { start: isQuoted(event) ? start - 1 : start, scalar: event, isInline };
      if (name) anchors.set(name, node);
      return node;
    }

    const children = new Map<string | number, OutlineEntry>();
    const node = { start, isInline: false, children };
    if (name) anchors.set(name, node);
    while (next < events.length && events[next]?.type !== EVENT_ID.POP) {
      const isMerge = isMergeKey(text, events[next]);
      const first = read();
      if (event.type === EVENT_ID.SEQUENCE) children.set(children.size, { keyStart: first.start, node: first });
      else if (isMerge) mergeInto(children, read());
      else children.set((first.scalar && keyOf(text, first.scalar)) ?? '', { keyStart: first.start, node: read() });
    }
    next++;
    return node;
  }
  return read();
}

function mergeInto(children: Map<string | number, OutlineEntry>, source: OutlineNode): void {
  const entries = [...(source.children ?? [])];
  if (source.children?.has(0)) for (const [, { node }] of entries.reverse()) mergeInto(children, node);
  else for (const [key, entry] of entries) children.set(key, entry);
}

/** Where each node of a document is written. Paths lead through aliases and merges to the anchor's text. */
export class Outline {
  readonly #parsed: Omit<Parsed, 'events'>;
  readonly #root: OutlineNode;

  /** `text` is one document that was read without a refusal. */
  constructor(text: string) {
    const [piece] = splitDocuments(text);
    const isJson = piece !== undefined && 'isJson' in piece && piece.isJson && piece.text === text;
    const parsed = parseDocument(text, isJson, { aliasNodes: Infinity, rereadCharacters: Infinity });
    this.#parsed = { text: parsed.text, rewrites: parsed.rewrites };
    this.#root = treeOf(parsed);
  }

  /** The offset of the node at `path`, or of the nearest one above it. */
  offsetOf(path: Path, part: Part): number {
    let node = this.#root;
    let offset = Math.max(0, node.start);
    for (const [depth, step] of path.entries()) {
      const entry = node.children?.get(step);
      if (!entry) break;
      node = entry.node;
      if (part === 'value' && node.isInline && depth === path.length - 1) offset = node.start;
      else if (entry.keyStart >= 0) offset = entry.keyStart;
    }
    return writtenOffset(this.#parsed.rewrites, offset);
  }

  /** The lines under a `|` at `path`, if they hold `value`. */
  literalBlock(path: Path, value: string): { start: number; end: number; indent: number } | undefined {
    const { text, rewrites } = this.#parsed;
    const scalar = path.reduce<OutlineNode | undefined>(
      (node, step) => node?.children?.get(step)?.node,
      this.#root,
    )?.scalar;
    if (scalar?.style !== SCALAR_STYLE.LITERAL_BLOCK || getScalarValue(text, scalar) !== value) return undefined;
    const [start, end] = [writtenOffset(rewrites, scalar.valueStart), writtenOffset(rewrites, scalar.valueEnd)];
    return { start, end, indent: Math.max(0, scalar.indent) };
  }
}
