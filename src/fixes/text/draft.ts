import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { cached } from '../../util/collections';
import type { Path, Value } from '../../manifests/value';
import { keyFrom, resolvePlain } from '../../manifests/yaml/scalars';
import { Declined } from '../../manifests/edit';

export type DraftCollection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** A key with its value, an item of a list, or the root of the document. */
export interface DraftEntry {
  readonly parent?: DraftCollection;
  readonly index: number;
  readonly key?: ParsedNode;
  readonly node: ParsedNode | null;
  /** At the key or the dash. */
  readonly start: number;
  /** Just past the colon or the dash. */
  readonly afterMark: number;
}

/** How far a path leads. `rest` is what is not written. */
export interface DraftReach {
  readonly entry: DraftEntry;
  /** The entry whose value holds `entry`. */
  readonly holder?: DraftEntry;
  readonly rest: Path;
}

/** A path names a key as kubectl reads it, so `true` is also the key `on`. */
const isKey = (key: ParsedNode | undefined, name: Path[number]): boolean =>
  isScalar(key) &&
  (key.source === name || (key.type === 'PLAIN' && keyFrom(resolvePlain(key.source), key.source) === name));

const controlAction = /\{\{-?\s*(?:if|else|end|range|with|\/\*|\$\w+\s*:?=).*?\}\}/g;

const options = {
  merge: true,
  uniqueKeys: false,
  keepSourceTokens: true,
  prettyErrors: false,
  logLevel: 'error',
} as const;
const mostJoins = 200;

/** kubectl lets brackets and quotes go on at any column. The parser is shown such lines joined, with nothing moved. */
function parsed(masked: string): [text: string, document: Document.Parsed] {
  let text = masked;
  for (let joins = 0; joins < mostJoins; joins++) {
    const document = parseDocument(text, options);
    const [error] = document.errors;
    if (!error) return [text, document];
    if (!/sufficiently indented|Missing closing/.test(error.message)) break;
    const start = text.slice(0, error.pos[0]).trimEnd().length;
    const gap = /^\s*\n/.exec(text.slice(start))?.[0];
    if (!gap) break;
    text = text.slice(0, start) + ' '.repeat(gap.length) + text.slice(start + gap.length);
  }
  throw new Declined('its layout is too irregular to edit safely');
}

/** One YAML document on its way through edits: its text as written, that text with templates masked, and its nodes. */
export class Draft {
  readonly masked: string;
  readonly document: Document.Parsed;
  /** What `copy` reads. Every edit is worked out once for each of the two texts, so that they stay in step. */
  view: 'written' | 'masked' = 'written';
  readonly #entries = new Map<DraftCollection, DraftEntry[]>();

  constructor(
    readonly written: string,
    masked: string,
    readonly lineEnding: string,
  ) {
    if (/\r(?!\n)/.test(written)) throw new Declined('its lines end in a bare carriage return');
    [this.masked, this.document] = parsed(masked);
  }

  valueOf(node: ParsedNode | null = this.document.contents): Value {
    try {
      return (node?.toJS(this.document, { maxAliasCount: -1 }) ?? null) as Value;
    } catch {
      throw new Declined('an alias would lose its anchor');
    }
  }

  copy(start: number, end: number): string {
    return this[this.view].slice(start, end);
  }

  resolved(node: ParsedNode | null): ParsedNode | null {
    return isAlias(node) ? ((node.resolve(this.document) as ParsedNode | undefined) ?? null) : node;
  }

  reach(path: Path): DraftReach {
    const root = this.document.contents;
    const start = root?.range[0] ?? 0;
    let reach: DraftReach = { entry: { index: 0, node: root, start, afterMark: start }, rest: path };
    for (const step of path) {
      // A field that a merge key supplies is overridden rather than changed at its anchor.
      const entry = this.#child(reach.entry.node, step, reach.rest.length > 1);
      if (!entry) break;
      reach = { entry, holder: reach.entry, rest: reach.rest.slice(1) };
    }
    return reach;
  }

  /** `path` with its keys as `valueOf` has them, which is not always as kubectl reads them. */
  parsedPath(path: Path): Path {
    return path.map((step, index) => {
      const { entry, rest } = this.reach(path.slice(0, index + 1));
      return !rest.length && isScalar(entry.key) ? String(entry.key.value) : step;
    });
  }

  #child(holder: ParsedNode | null, step: string | number, throughMerges: boolean): DraftEntry | undefined {
    const node = this.resolved(holder);
    if (isSeq(node)) return typeof step === 'number' ? this.entriesOf(node)[step] : undefined;
    if (!isMap(node)) return undefined;
    const named = (name: Path[number]) => this.entriesOf(node).findLast(({ key }) => isKey(key, name));
    const own = named(step);
    if (own || !throughMerges) return own;
    const merged = named('<<')?.node ?? null;
    const sources = isSeq(merged) ? merged.items : [merged];
    return sources.map((source) => this.#child(source, step, true)).find(Boolean);
  }

  entriesOf(parent: DraftCollection): DraftEntry[] {
    return cached(this.#entries, parent, () => {
      if (isMap(parent))
        return parent.items.map(({ key, value, srcToken }, index) => {
          const colon = srcToken?.sep?.find(({ type }) => type === 'map-value-ind');
          const afterMark = colon ? colon.offset + 1 : key.range[1];
          return { parent, index, key, node: value, start: key.range[0], afterMark };
        });
      const tokens = parent.srcToken?.type === 'block-seq' ? parent.srcToken.items : [];
      const dashes = tokens.flatMap(({ start }) => start.filter(({ type }) => type === 'seq-item-ind'));
      return parent.items.map((node, index) => {
        const start = dashes[index]?.offset ?? node.range[0];
        return { parent, index, node, start, afterMark: parent.flow ? start : start + 1 };
      });
    });
  }

  /** Just past the last character of the value, before any comment or line break. */
  endOf({ node, afterMark }: DraftEntry): number {
    if (!node || node.range[0] === node.range[1]) return afterMark;
    const last = isCollection(node) && !node.flow ? this.entriesOf(node).at(-1) : undefined;
    if (last) return this.endOf(last);
    return node.range[0] + this.masked.slice(node.range[0], node.range[1]).trimEnd().length;
  }

  lineStart(offset: number): number {
    return offset && this.written.lastIndexOf('\n', offset - 1) + 1;
  }

  /** Before the line break. */
  lineEnd(offset: number): number {
    const next = this.written.indexOf('\n', offset);
    return next < 0 ? this.written.length : next - Number(this.written[next - 1] === '\r');
  }

  column(offset: number): number {
    return offset - this.lineStart(offset);
  }

  startsLine(offset: number): boolean {
    let before = offset - 1;
    while (this.written[before] === ' ' || this.written[before] === '\t') before--;
    return before < 0 || this.written[before] === '\n';
  }

  isMasked(start: number, end: number): boolean {
    return this.written.slice(start, end) !== this.masked.slice(start, end);
  }

  /** Whether a template decides here which lines there are, or how they are indented. */
  hasLogic(start: number, end: number): boolean {
    if (!this.isMasked(start, end)) return false;
    const [written, masked] = [this.written.slice(start, end), this.masked.slice(start, end)];
    const isBlanked = ({ index }: RegExpExecArray) => /\S/.test(written.charAt(index));
    return (
      [...masked.matchAll(/\s/g)].some(isBlanked) || /indent\b/.test(written) || written.search(controlAction) >= 0
    );
  }

  /** Where the next thing that the parser sees starts. A template may write more before it. */
  nextShown(offset: number): number {
    const unseen = /(?:\s|#.*)*/y;
    unseen.lastIndex = offset;
    unseen.test(this.masked);
    return unseen.lastIndex;
  }

  /** Declines unless all of an entry is in sight: no logic within it, and no branch after it that adds to it. */
  requireWhole(entry: DraftEntry): void {
    const end = this.lineEnd(this.endOf(entry));
    this.requireNoLogic(entry.start, end);
    const next = this.nextShown(end);
    if (!this.isMasked(end, next)) return;
    const column = this.column(entry.start);
    const hidden = this.written.slice(end, next).replace(controlAction, '').split('\n');
    const continues = (line: string) => {
      const printed = /\bn?indent\s+(\d+)/.exec(line)?.[1];
      const depth = printed ? Number(printed) : line.search(/[^\s]/);
      return !/^\s*(?:#|$)/.test(line) && (depth > column || (depth === column && isSeq(entry.node)));
    };
    if (hidden.some(continues)) this.requireNoLogic(end, next);
  }

  requireNoLogic(start: number, end: number): void {
    if (this.hasLogic(start, end)) throw new Declined('template logic decides what is written there');
  }
}
