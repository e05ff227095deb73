import { isMap, isScalar, isSeq, type ParsedNode, stringify, type ToStringOptions, visit } from 'yaml';
import { cached } from '../../util/collections';
import type { Value } from '../../manifests/value';
import type { Draft } from './draft';

interface ScalarStyle {
  readonly indent: number;
  readonly indentSeq: boolean;
  readonly json: boolean;
}

const styles = new WeakMap<Draft, ScalarStyle>();

/** How the document nests its mappings and lists, so that new lines look like the ones around them. */
function styleOf(draft: Draft): ScalarStyle {
  return cached(styles, draft, () => {
    let indent: number | undefined;
    let indentSeq: boolean | undefined;
    const root = draft.document.contents;
    const json = (isMap(root) || isSeq(root)) && /^[[{\s]*"/.test(draft.masked.slice(root.range[0]));
    visit(draft.document, {
      Pair(_, pair) {
        const [key, value] = [pair.key as ParsedNode, pair.value as ParsedNode | null];
        if (!(isMap(value) || isSeq(value)) || (value.flow && !json)) return undefined;
        const first = draft.entriesOf(value)[0];
        if (!first || !draft.startsLine(first.start)) return undefined;
        const deeper = draft.column(first.start) - draft.column(key.range[0]);
        if (isSeq(value)) indentSeq ??= deeper > 0;
        else if (deeper > 0) indent ??= deeper;
        return indent !== undefined && indentSeq !== undefined ? visit.BREAK : undefined;
      },
    });
    return { indent: indent ?? 2, indentSeq: indentSeq ?? true, json };
  });
}

/** kubectl reads YAML 1.1, so a string that either version would take for something else gets quotes. */
export const yamlOf = (value: Value, options: ToStringOptions = {}): string =>
  stringify(value, { compat: 'yaml-1.1', lineWidth: 0, aliasDuplicateObjects: false, ...options }).replace(/\n$/, '');

/** Shifts every line but the first. */
export const shifted = (text: string, columns: number): string =>
  columns >= 0
    ? text.replace(/\n(?=[^\r\n])/g, `\n${' '.repeat(columns)}`)
    : text.replace(new RegExp(`\\n {1,${-columns}}`, 'g'), '\n');

const placed = (draft: Draft, text: string, column: number): string =>
  shifted(text, column).replaceAll('\n', draft.lineEnding);

/** A mapping or list in block style, to start at `column`. */
export function inBlock(draft: Draft, value: Value, column = 0): string {
  const { indent, indentSeq } = styleOf(draft);
  return placed(draft, yamlOf(value, { indent, indentSeq }), column);
}

/** A value for a place inside brackets. In JSON it takes several lines if the `column` of its line is given. */
export function inFlow(draft: Draft, value: Value, column?: number): string {
  const { json, indent } = styleOf(draft);
  if (json)
    return column === undefined ? JSON.stringify(value) : placed(draft, JSON.stringify(value, null, indent), column);
  const oneLine = { collectionStyle: 'flow', flowCollectionPadding: false, doubleQuotedAsJSON: true } as const;
  const text = yamlOf([value], oneLine);
  return text.includes('\n') ? JSON.stringify(value) : text.slice(1, -1);
}

/** A scalar on one line, in the quotes that `old` has. */
export function inStyleOf(draft: Draft, old: ParsedNode | null, value: Value, flow: boolean): string {
  const type = isScalar(old) && typeof value === 'string' ? old.type : undefined;
  if (type === 'QUOTE_DOUBLE') return JSON.stringify(value);
  if (type === 'QUOTE_SINGLE') return yamlOf(value, { defaultStringType: type, doubleQuotedAsJSON: true });
  return flow ? inFlow(draft, value) : yamlOf(value);
}
