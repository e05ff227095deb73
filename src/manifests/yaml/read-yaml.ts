import { isUtf8 } from 'node:buffer';
import { cached } from '../../util/collections';
import { limits } from '../../util/limits';
import type { SourceFile } from '../../tree/source-file';
import type { Document, FieldSite, Flaw, Part, Reading, YamlSource } from '../document';
import { isList, isMapping, type Mapping, type Path, type Value } from '../value';
import { ValueBuilder } from './build';
import {
  ignoredTextFlaw,
  nestedListFlaw,
  refusalFlaw,
  repeatFlaws,
  strayListFieldFlaw,
  takenForListFlaw,
  unknownListFlaw,
} from './flaws';
import { Outline } from './outline';
import { type Allowance, allowanceFor, parseDocument } from './parse';
import { Refusal } from './refusal';
import { splitDocuments } from './split';
import { twins } from './twins';

const largeOutlines = new WeakMap<SourceFile, Map<string, Outline>>();
const recentOutlines = new Map<string, Outline>();

/** Kept by text, so that the items of a List share one. A small one costs less to make again than to keep. */
function outlineOf(file: SourceFile, text: string): Outline {
  if (recentOutlines.size > 64) recentOutlines.clear();
  const kept = text.length < 4096 ? recentOutlines : cached(largeOutlines, file, () => new Map<string, Outline>());
  return cached(kept, text, () => new Outline(text));
}

export class YamlDocument implements Document {
  constructor(
    readonly file: SourceFile,
    readonly value: Value,
    readonly form: Document['form'],
    readonly yaml: YamlSource,
    readonly conditional = false,
  ) {}

  offsetOf(path: Path, part: Part): number {
    const { text, offset, prefix } = this.yaml;
    return offset + outlineOf(this.file, text).offsetOf([...prefix, ...path], part);
  }
}

const noPrefix: Path = [];
const nothing: readonly never[] = [];

/** Reads YAML or JSON as kubectl does. `text` stands at `offset` in the file, and is the file's own unless masked. */
export function readYaml(file: SourceFile, text = file.text, offset = 0, form: Document['form'] = 'plain'): Reading {
  const documents: Document[] = [];
  const flaws: Flaw[] = [];
  const notChecked = new Set<string>();
  const refuse = (refusal: Refusal, start: number) => {
    flaws.push(refusalFlaw(refusal, { file, offset: offset + start + refusal.offset }));
    if (refusal.isLimit) notChecked.add(refusal.reason);
  };

  const undecoded = text.indexOf('\uFFFD');
  if (undecoded >= 0 && text === file.text && breaksItsMark(file.bytes())) {
    refuse(new Refusal(undecoded, 'it starts with the byte order mark of UTF-8, but is not UTF-8'), 0);
  }
  const allowance = allowanceFor(text);
  for (const piece of splitDocuments(text)) {
    if (piece instanceof Refusal) {
      refuse(piece, 0);
      continue;
    }
    if (documents.length + flaws.length >= limits.fileDocuments) {
      const limit = limits.fileDocuments.toLocaleString('en');
      refuse(new Refusal(0, `the file goes on past the limit of ${limit} documents`, true), piece.start);
      break;
    }
    try {
      const { value, repeats, ignoredFrom } = readPiece(piece, allowance);
      const start = offset + piece.start;
      if (ignoredFrom !== undefined) flaws.push(ignoredTextFlaw({ file, offset: start + ignoredFrom }));
      if (value === null) continue;
      const whole = new YamlDocument(file, value, form, { text: piece.text, offset: start, prefix: noPrefix });
      const objects = isTakenForList(value) ? itemsOf(whole, value, flaws) : [whole];
      for (const object of objects) documents.push(object);
      if (repeats) for (const flaw of repeatFlaws(repeats, objects)) flaws.push(flaw);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refuse(error, piece.start);
    }
  }
  return { documents, flaws: flaws.length ? flaws : nothing, notChecked: notChecked.size ? [...notChecked] : nothing };
}

interface PieceReading {
  readonly value: Value;
  readonly repeats?: ValueBuilder['repeats'];
  readonly ignoredFrom?: number;
}

/** Throws a `Refusal`. */
function readPiece({ text, isJson }: { text: string; isJson: boolean }, allowance: Allowance): PieceReading {
  const known = isJson ? undefined : twins.find(text);
  if (known !== undefined) return { value: known };
  const { aliasNodes, rereadCharacters } = allowance;
  const parsed = parseDocument(text, isJson, allowance);
  const builder = new ValueBuilder(parsed, allowance);
  const value = builder.build();
  const { ignoredFrom } = parsed;
  const repeats = builder.repeats.length ? builder.repeats : undefined;
  // What counts against a file's limits has to be counted in each file.
  const isFree = allowance.aliasNodes === aliasNodes && allowance.rereadCharacters === rereadCharacters;
  if (isFree && !isJson && !repeats && ignoredFrom === undefined) twins.add(text, value);
  return { value, repeats, ignoredFrom };
}

/** Without a byte order mark kubectl lets bytes through that are not UTF-8. With one it does not. */
const breaksItsMark = (bytes: Uint8Array): boolean => bytes[0] === 0xef && bytes[1] === 0xbb && !isUtf8(bytes);

type Typed = Mapping & { readonly kind: string; readonly apiVersion: string };

const isTakenForList = (value: Value): value is Typed =>
  isMapping(value) &&
  (value.items === null || isList(value.items)) &&
  typeof value.kind === 'string' &&
  typeof value.apiVersion === 'string';

function itemsOf(list: YamlDocument, { apiVersion, kind, items, ...rest }: Typed, flaws: Flaw[]): Document[] {
  // Items without a type of their own take the list's, and are refused for it themselves.
  const isTyped = isList(items) && items.some((item) => isMapping(item) && item.kind);
  const isCoreList = isTyped && /^(?:secret)?list$/i.test(kind) && !apiVersion.includes('.');
  if (isCoreList && apiVersion !== 'v1') flaws.push(unknownListFlaw(list, 'apiVersion'));
  else if (isCoreList && !/^(?:Secret)?List$/.test(kind)) flaws.push(unknownListFlaw(list, 'kind'));
  else if (!kind.endsWith('List')) flaws.push(takenForListFlaw(list));
  else if (kind !== 'List') {
    const stray = Object.keys(rest).find((field) => field !== 'metadata' && rest[field] !== null);
    if (stray !== undefined) flaws.push(strayListFieldFlaw(list, stray));
  }
  return (isList(items) ? items : nothing).flatMap((item, index) => {
    const inherits = isMapping(item) && !item.kind && !item.apiVersion;
    const value = inherits ? { ...item, apiVersion, kind: kind.replace(/List$/, '') } : item;
    const document = new YamlDocument(list.file, value, list.form, { ...list.yaml, prefix: ['items', index] });
    if (!isTakenForList(value) || !value.kind.endsWith('List')) return document;
    flaws.push(nestedListFlaw(document));
    return [];
  });
}

/**
 * Reads the YAML held in a string field, such as an inline patch. Under a `|` block its documents have true positions
 * and can be edited; otherwise every position is the field's own.
 */
export function readNestedYaml(site: FieldSite, text: string): Reading {
  const { file, form, yaml } = site.document;
  const block = yaml && outlineOf(file, yaml.text).literalBlock([...yaml.prefix, ...site.path], text);
  if (block) {
    // Separators move to the margin, and nothing else moves.
    const margin = ' '.repeat(block.indent);
    const lines = yaml.text.slice(block.start, block.end).replace(new RegExp(`^${margin}---`, 'gm'), `---${margin}`);
    return readYaml(file, lines, yaml.offset + block.start, form);
  }
  const reading = readYaml(file, text);
  const offsetOf = () => site.document.offsetOf(site.path, 'value');
  return {
    documents: reading.documents.map(({ value }) => ({ file, value, form, offsetOf })),
    flaws: reading.flaws.map((flaw) => ({ ...flaw, site })),
    notChecked: reading.notChecked,
  };
}
