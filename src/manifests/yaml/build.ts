import { isDeepStrictEqual } from 'node:util';
import { type AliasEvent, EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { limits } from '../../util/limits';
import { isList, isMapping, type Mapping, type Path, type Value } from '../value';
import { writtenOffset } from './go-leniency';
import { type Allowance, type Parsed, tooDeep } from './parse';
import { Refusal } from './refusal';
import { keyFrom, resolvePlain, resolveTagged, type Scalar } from './scalars';

/** A key that a mapping has twice. The later value wins. */
export interface Repeat {
  readonly path: Path;
  readonly losesValue: boolean;
}

interface Anchored {
  readonly value: Value;
  readonly event: Event;
  /** Its size and depth with every alias in it expanded. */
  readonly nodes: number;
  readonly height: number;
}

/** Undefined when the text does not fit its tag. */
function scalarOf(text: string, event: ScalarEvent): Scalar | undefined {
  const written = getScalarValue(text, event);
  if (event.tagStart >= 0) return resolveTagged(text.slice(event.tagStart, event.tagEnd), written);
  return event.style === SCALAR_STYLE.PLAIN ? resolvePlain(written) : written;
}

/** Undefined when kubectl refuses it as a key. */
export function keyOf(text: string, event: ScalarEvent): string | undefined {
  const value = scalarOf(text, event);
  return typeof value === 'string' || value === undefined ? value : keyFrom(value, getScalarValue(text, event));
}

export const isMergeKey = (text: string, event: Event | undefined): boolean =>
  event?.type === EVENT_ID.SCALAR &&
  getScalarValue(text, event) === '<<' &&
  (event.tagStart < 0
    ? event.style === SCALAR_STYLE.PLAIN
    : /^!(?:!merge)?$/.test(text.slice(event.tagStart, event.tagEnd)));

export const startOf = (event: Event | undefined): number =>
  event?.type === EVENT_ID.SCALAR
    ? event.valueStart
    : event?.type === EVENT_ID.ALIAS
      ? event.anchorStart - 1
      : event && 'start' in event
        ? event.start
        : -1;

const holdsInfinite = (value: Value): boolean =>
  typeof value === 'number'
    ? !Number.isFinite(value)
    : typeof value === 'object' && value !== null && Object.values(value).some(holdsInfinite);

function put(mapping: Record<string, Value>, key: string, value: Value): void {
  if (key !== '__proto__') mapping[key] = value;
  else Object.defineProperty(mapping, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Turns one document's events into the value that kubectl sends. Aliases share their anchor's value. */
export class ValueBuilder {
  readonly repeats: Repeat[] = [];
  private readonly text: string;
  private readonly events: readonly Event[];
  private readonly path: (string | number)[] = [];
  private anchors: Map<string, Anchored | 'open'> | undefined;
  private next = 1;
  private nodes = 0;
  private aliasNodes = 0;
  private deepest = 0;
  private infiniteAt: number | undefined;

  constructor(
    private readonly parsed: Parsed,
    private readonly allowance: Allowance,
  ) {
    this.text = parsed.text;
    this.events = parsed.events;
  }

  /** Throws a `Refusal`. */
  build(): Value {
    const value = this.node();
    // JSON has no such numbers, so they only pass if a later key drops them.
    if (this.infiniteAt !== undefined && holdsInfinite(value))
      this.refuse('an unquoted value is read as infinity or NaN', this.infiniteAt);
    if (this.nodes > 1000 && this.aliasNodes > 0.99 * this.nodes) this.refuse('nearly all of it comes from aliases');
    return value;
  }

  private refuse(reason: string, index = this.next - 1, isLimit = false): never {
    // An empty scalar has no position of its own.
    const placed = this.events.findLast((event, each) => each <= index && startOf(event) >= 0);
    throw new Refusal(writtenOffset(this.parsed.rewrites, Math.max(0, startOf(placed))), reason, isLimit);
  }

  private node(): Value {
    const event = this.events[this.next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return null;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event).value;
    if (event.anchorStart < 0) return this.content(event);

    const name = this.text.slice(event.anchorStart, event.anchorEnd);
    const { nodes, deepest } = this;
    const anchors = (this.anchors ??= new Map<string, Anchored | 'open'>()).set(name, 'open');
    this.deepest = this.path.length;
    const value = this.content(event);
    // An anchor of the same name further in is the later one.
    if (anchors.get(name) === 'open') {
      anchors.set(name, { value, event, nodes: this.nodes - nodes, height: this.deepest - this.path.length });
    }
    this.deepest = Math.max(deepest, this.deepest);
    return value;
  }

  private content(event: Event): Value {
    if (event.type !== EVENT_ID.SCALAR) {
      this.nodes++;
      this.reach(this.path.length + 1);
      return event.type === EVENT_ID.MAPPING ? this.mapping() : this.list();
    }
    const length = event.valueEnd - event.valueStart;
    if (length > limits.valueCharacters) {
      this.refuse(`a value is longer than the limit of ${limits.valueCharacters} characters`, this.next - 1, true);
    }
    // A long text weighs as several nodes, since each alias of it is checked anew.
    this.nodes += 1 + (length >> 10);
    const value = scalarOf(this.text, event);
    if (value === undefined) this.refuse('a value does not fit its `!!` tag');
    if (typeof value === 'number' && !Number.isFinite(value)) this.infiniteAt = this.next - 1;
    return value;
  }

  private reach(depth: number): void {
    if (depth <= this.deepest) return;
    this.deepest = depth;
    if (depth > limits.nesting) this.refuse(tooDeep, this.next - 1, true);
  }

  private alias(event: AliasEvent): Anchored {
    const anchored = this.anchors?.get(this.text.slice(event.anchorStart, event.anchorEnd));
    if (!anchored) this.refuse('a value starts with `*`, but no anchor above it in the document has that name');
    if (anchored === 'open') this.refuse('an alias is inside its own anchor');
    this.nodes += anchored.nodes;
    this.aliasNodes += anchored.nodes;
    this.allowance.aliasNodes -= anchored.nodes;
    if (this.aliasNodes > limits.aliasNodes || this.allowance.aliasNodes < 0) {
      // The document is dropped, so the others in the file keep their share.
      this.allowance.aliasNodes += this.aliasNodes;
      this.refuse(`its aliases expand past the limit of ${limits.aliasNodes} nodes`, this.next - 1, true);
    }
    this.reach(this.path.length + anchored.height);
    return anchored;
  }

  private closes(): boolean {
    if ((this.events[this.next]?.type ?? EVENT_ID.POP) !== EVENT_ID.POP) return false;
    this.next++;
    return true;
  }

  private child(step: string | number): Value {
    this.path.push(step);
    const value = this.node();
    this.path.pop();
    return value;
  }

  private list(): Value[] {
    const items: Value[] = [];
    while (!this.closes()) items.push(this.child(items.length));
    // An array that grew by pushing holds room for more, which adds up over a large tree.
    return items.slice();
  }

  private key(): string {
    const index = this.next;
    let event = this.events[index];
    if (event?.type === EVENT_ID.SCALAR && event.anchorStart >= 0) this.node();
    else {
      this.next++;
      this.nodes++;
      if (event?.type === EVENT_ID.ALIAS) event = this.alias(event).event;
    }
    if (event?.type !== EVENT_ID.SCALAR)
      this.refuse('a key is a list or a mapping, as an unquoted `{{` makes it', index);
    return keyOf(this.text, event) ?? this.refuse('a key is null, or a number that is too large', index);
  }

  private mapping(): Mapping {
    const mapping: Record<string, Value> = {};
    let merged: Set<string> | undefined;
    while (!this.closes()) {
      const keyEvent = this.events[this.next];
      const key = this.key();
      if (key === '<<' && isMergeKey(this.text, keyEvent)) {
        this.merge(mapping, (merged ??= new Set()));
        continue;
      }
      const value = this.child(key);
      if (Object.hasOwn(mapping, key) && !merged?.delete(key)) {
        this.repeats.push({ path: [...this.path, key], losesValue: !isDeepStrictEqual(mapping[key], value) });
      }
      put(mapping, key, value);
    }
    return mapping;
  }

  /** A merge overwrites the keys above it. Of several sources, the first wins. */
  private merge(mapping: Record<string, Value>, merged: Set<string>): void {
    const index = this.next;
    const value = this.child('<<');
    const isListed = isList(value) && this.events[index]?.type === EVENT_ID.SEQUENCE;
    for (const source of isListed ? value.toReversed() : [value]) {
      if (!isMapping(source)) this.refuse('`<<` takes a mapping or a list of mappings', index);
      for (const [key, entry] of Object.entries(source)) {
        put(mapping, key, entry);
        merged.add(key);
      }
    }
  }
}
