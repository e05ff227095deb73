import type { Operator } from '../catalog/operator';
import { ciphertextMark } from '../conversions/encrypted';
import { meets } from '../conversions/relocate';
import type { Analysis } from '../findings/analysis';
import type { Document, FieldSite } from '../manifests/document';
import { Declined } from '../manifests/edit';
import type { Sources } from '../manifests/sources';
import { isList, mappingAt, type Path, textAt, type Value, valueAt } from '../manifests/value';
import { behaviourOf } from '../secrets/behaviour';
import { commonSecretFields, matchesOf } from '../secrets/parts';
import type { SourceFile } from '../tree/source-file';
import { cached, lazy } from '../util/collections';
import { doubtsIn, type LinePlace, placeBelow } from './line-shapes';
import { Draft } from './text/draft';

/** The pieces of a line that are not known to be harmless, or `secret` for one in a field that is meant for values. */
export type Secrecy = readonly string[] | 'secret';

const misfits = new Set(['unknown-field', 'invalid-value', 'invalid-metadata']);
const generatorLiterals: Path = ['secretGenerator', '*', 'literals'];

/** Tells which lines of a revision's files may be published. */
export class SecretLines {
  readonly #patched = new Map<SourceFile, FieldSite[]>();
  readonly #misplaced = new Map<SourceFile, FieldSite[]>();
  readonly #sources: Sources;
  readonly #operators: readonly Operator[];

  constructor({ head: snapshot, judged }: Analysis) {
    this.#sources = snapshot.sources;
    this.#operators = snapshot.settings.operators;
    // A field that the schema refuses may hold anything.
    for (const { rule, problem } of judged) {
      const { site } = problem;
      if (misfits.has(rule.id) && 'document' in site) cached(this.#misplaced, site.document.file, () => []).push(site);
    }
    for (const resource of snapshot.resources) {
      if (!resource.build || resource.value === resource.document.value) continue;
      const sites = secretPaths(resource.value, [resource.operator])
        .flatMap((path) => leavesOf(valueAt(resource.value, ...path), path))
        .flatMap((path) => resource.sitesOf(path));
      for (const site of sites)
        if (site.document !== resource.document) cached(this.#patched, site.document.file, () => []).push(site);
    }
  }

  /** By line, counted from 1. */
  in(file: SourceFile): (line: number) => Secrecy {
    const { documents } = this.#sources.read(file);
    const known: (LinePlace | 'secret')[] = [];
    const mark = ([start, end]: Range, secrecy: (typeof known)[number]) => {
      const last = file.positionOf(Math.max(start, end - 1)).line;
      for (let { line } = file.positionOf(start); line <= last; line++) known[line] = secrecy;
    };

    for (const document of documents) {
      const { yaml, value } = document;
      const [group = '', kind] = [textAt(value, 'apiVersion')?.split('/').at(-2), textAt(value, 'kind') ?? ''];
      if (!this.#operators.some(({ kinds }) => kinds[group]?.includes(kind))) continue;
      const isWhole = yaml && !yaml.prefix.length;
      mark(isWhole ? [yaml.offset, yaml.offset + yaml.text.length] : indentedFrom(document, []), 'resource');
    }
    markMetadata(file, known);
    const drafts = new Map<string, Draft>();
    const own = documents.flatMap((document) =>
      secretPaths(document.value, this.#operators).map((path) => ({ document, path })),
    );
    const [misplaced, sites] = [this.#misplaced.get(file) ?? [], [...own, ...(this.#patched.get(file) ?? [])]];
    const markFields = lazy(() => {
      for (const site of misplaced) mark(rangeOf(site, drafts), 'elsewhere');
      for (const site of sites) mark(rangeOf(site, drafts), this.#isTemplate(site) ? 'template' : 'secret');
    });
    // Exact ranges take the slow parser, and most patches stay above every such field.
    const earliest = [...misplaced, ...sites].reduce(
      (least, site) => Math.min(least, notBefore(site)),
      file.text.length,
    );
    const firstLine = file.positionOf(earliest).line;

    return (index) => {
      if (index >= firstLine) markFields();
      const line = file.line(index);
      const place = known[index] ?? 'elsewhere';
      return place === 'secret' || line.includes(ciphertextMark)
        ? 'secret'
        : doubtsIn(line, place, file.line(index - 1));
    };
  }

  #isTemplate({ document, path }: FieldSite): boolean {
    const kind = textAt(document.value, 'kind') ?? '';
    return this.#operators
      .map(behaviourOf)
      .some(
        ({ clearFields = {} }) =>
          Object.hasOwn(clearFields, kind) &&
          clearFields[kind]?.some(({ pattern, mixed }) => mixed && meets(pattern, path)),
      );
  }
}

/** Labels and annotations are free mappings, wherever in a resource they stand. */
function markMetadata(file: SourceFile, known: (LinePlace | 'secret')[]): void {
  const open: { depth: number; place: LinePlace }[] = [];
  known.forEach((_, index) => {
    const [, margin = '', key] = /^([\s-]*)["']?([\w./-]+)?/.exec(file.line(index)) ?? [];
    while (key && margin.length <= (open.at(-1)?.depth ?? -1)) open.pop();
    const place = open.at(-1)?.place ?? 'resource';
    known[index] = place;
    if (key) open.push({ depth: margin.length, place: placeBelow(key, place) });
  });
}

/** A patch or an embedded resource may lack the right group, so the kind alone decides. */
function secretPaths(value: Value, operators: readonly Operator[]): Path[] {
  const kind = textAt(value, 'kind') ?? '';
  const patterns = operators
    .map(behaviourOf)
    .flatMap(({ secretFields = {} }) => (Object.hasOwn(secretFields, kind) ? (secretFields[kind] ?? []) : []));
  return [...new Set([generatorLiterals, ...commonSecretFields, ...patterns])].flatMap((pattern) =>
    matchesOf(value, pattern).map(({ path }) => path),
  );
}

function leavesOf(value: Value | undefined, path: Path): Path[] {
  const children = isList(value) ? [...value.entries()] : Object.entries(mappingAt(value));
  return children.length ? children.flatMap(([step, child]) => leavesOf(child, [...path, step])) : [path];
}

/** An offset that the field cannot start before. Anchors and escapes could put it anywhere. */
function notBefore({ document: { yaml }, path: [top] }: FieldSite): number {
  if (!yaml || typeof top !== 'string' || /[&\\]/.test(yaml.text)) return 0;
  return yaml.offset + Math.max(0, yaml.text.indexOf(top));
}

type Range = readonly [start: number, end: number];

/** From the value's first character to the next field, so comments and other branches of a template are included. */
function rangeOf({ document, path }: FieldSite, drafts: Map<string, Draft>): Range {
  const { file, yaml } = document;
  if (!yaml) return indentedFrom(document, path);
  const { text, offset, prefix } = yaml;
  try {
    // Sites come document by document, and the syntax trees of a large file would not fit in memory together.
    if (!drafts.has(text)) drafts.clear();
    const draft = cached(drafts, text, () => new Draft(file.text.slice(offset, offset + text.length), text, '\n'));
    const { entry } = draft.reach([...prefix, ...path]);
    const onKeyLine = /^[ \t]*(?:[[{][ \t]*)?\r?\n/.exec(
      draft.written.slice(entry.afterMark, draft.lineEnd(entry.afterMark) + 2),
    );
    const end = draft.lineEnd(draft.endOf(entry));
    const next = /\n[ \t]*[^\s#]/g;
    next.lastIndex = end;
    return [offset + entry.afterMark + (onKeyLine?.[0].length ?? 0), offset + (next.exec(text)?.index ?? text.length)];
  } catch (error) {
    if (error instanceof Declined) return [document.offsetOf(path, 'key'), offset + text.length];
    throw error;
  }
}

function indentedFrom(document: Document, path: Path): Range {
  const { file } = document;
  const start = document.offsetOf(path, 'key');
  const depth = file.line(file.positionOf(start).line).search(/\S/);
  // The text of a heredoc may stand further left than its key.
  const heredoc = /^[^\n]*<<-?(\w+)/.exec(file.text.slice(start, start + 200))?.[1];
  const sibling = new RegExp(heredoc ? `\\n\\s*${heredoc}\\s` : `\\n[ \\t]{0,${Math.max(depth, 0)}}\\S`, 'g');
  sibling.lastIndex = start;
  return [start, sibling.exec(file.text)?.index ?? file.text.length];
}
