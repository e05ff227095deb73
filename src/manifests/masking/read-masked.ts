import type { SourceFile } from '../../tree/source-file';
import { type Document, type Flaw, offsetOf, type Reading, withValue } from '../document';
import { rewriteStrings, type StringMeaning } from '../rewrite';
import { isMapping, isOpen, openIf, type Value } from '../value';
import { readYaml } from '../yaml/read-yaml';
import { between, type Gap, withGaps } from './gaps';
import { isMasked, type Masks } from './masks';

/** A stretch of a file with its template syntax hidden. */
export interface MaskedText {
  readonly text: string;
  /** Where `text` starts in the file. */
  readonly offset: number;
  readonly masks: Masks;
  /** In order. */
  readonly gaps: readonly Gap[];
}

/** Reads masked text as YAML, and puts back what the masks and gaps stand for. */
export function readMasked(
  file: SourceFile,
  { text, offset, masks, gaps }: MaskedText,
  form: Document['form'],
  meaningOf?: StringMeaning,
): Reading {
  const reading = readYaml(file, text, offset, form);
  const documents = reading.documents.map((document, index, all) => {
    const own = gaps.length ? between(gaps, ...extentOf(document, all[index + 1])) : gaps;
    const value = withGapsInHead(document, own, masks) ?? withGaps(document, own, masks);
    return withValue(
      document,
      rewriteStrings(value, (each, path) => {
        const revealed = isMasked(each) ? masks.reveal(each) : each;
        return meaningOf && typeof revealed === 'string' ? meaningOf(revealed, path) : revealed;
      }),
    );
  });
  return { ...reading, documents };
}

const longTail = 16_384;

/**
 * Placing a gap takes the positions of the whole document, which cost as much as reading it again. A chart's CRD has
 * gaps only in its `metadata`, so the long entries after the last gap are left out of that.
 */
function withGapsInHead({ file, form, value, yaml }: Document, gaps: readonly Gap[], masks: Masks): Value | undefined {
  const last = gaps.at(-1);
  if (!last || !yaml || yaml.prefix.length || yaml.text.length < longTail || !isMapping(value)) return undefined;
  const topLevelKey = /^\w+:/gm;
  topLevelKey.lastIndex = last.offset - yaml.offset;
  const end = topLevelKey.exec(yaml.text)?.index ?? Infinity;
  if (yaml.text.length - end < longTail) return undefined;
  const [head] = readYaml(file, yaml.text.slice(0, end), yaml.offset, form).documents;
  const filled = head && withGaps(head, gaps, masks);
  if (!isMapping(filled)) return undefined;
  return openIf(isOpen(filled), { ...value, ...filled });
}

/** Where a document starts and ends in its file. The items of a List share one text, so `next` tells where one ends. */
export function extentOf(document: Document, next?: Document): [start: number, end: number] {
  const { offset = 0, text = '', prefix = [] } = document.yaml ?? {};
  if (!prefix.length) return [offset, offset + text.length];
  const lineStartOf = (item: Document) => offset + text.lastIndexOf('\n', item.offsetOf([], 'key') - offset) + 1;
  return [lineStartOf(document), next?.yaml?.offset === offset ? lineStartOf(next) : offset + text.length];
}

/** A template's text is not what kubectl gets, so what is wrong with it is only a reason why it was not checked. */
export function withoutSyntaxFlaws(file: SourceFile, reading: Reading, language: string): Reading {
  const flaws = reading.flaws.filter(isSyntaxFlaw);
  if (!flaws.length) return reading;
  const lines = flaws.map(({ site }) => file.positionOf(offsetOf(site)).line);
  return {
    documents: reading.documents,
    flaws: reading.flaws.filter((flaw) => !isSyntaxFlaw(flaw)),
    notChecked: [
      ...reading.notChecked,
      ...lines.map((line) => `near line ${line} it is only YAML once ${language} has run`),
    ],
  };
}

export const isSyntaxFlaw = ({ rule }: Flaw): boolean => rule !== 'over-limit' && rule !== 'duplicate-key';
