import { groupBy } from '../../util/collections';
import type { Document, Flaw, Site } from '../document';
import { shownField } from '../field-names';
import { type Path, textAt } from '../value';
import type { Repeat } from './build';
import type { Refusal } from './refusal';

/** A key that is written twice with the same value, so that nothing is lost. */
interface HarmlessRepeat extends Flaw {
  readonly isHarmless: true;
}

/** The reason alone serves a file that is not for kubectl. */
export const refusalFlaw = ({ reason, isLimit }: Refusal, site: Site): Flaw & Pick<Refusal, 'reason'> =>
  isLimit
    ? { rule: 'over-limit', site, reason, message: `This document was not checked, because ${reason}.` }
    : { rule: 'invalid-yaml', site, reason, message: `kubectl cannot read this file: ${reason}.` };

export const ignoredTextFlaw = (site: Site): Flaw => ({
  rule: 'lost-document',
  site,
  message:
    'kubectl ignores everything from here to the next `---` without a word, because the document above has ended: ' +
    'at `...`, at its closing bracket, or at a line that is indented less than its first.',
});

export const nestedListFlaw = (document: Document): Flaw => ({
  rule: 'invalid-object',
  site: { document, path: ['items'], part: 'key' },
  message: 'kubectl refuses a List inside a List.',
});

export const unknownListFlaw = (document: Document, field: string): Flaw => ({
  rule: 'invalid-object',
  site: { document, path: [field] },
  message: 'kubectl refuses this list: its type must be `List` or `SecretList`, in the API version `v1`.',
});

export const strayListFieldFlaw = (document: Document, field: string): Flaw => ({
  rule: 'invalid-object',
  site: { document, path: [field], part: 'key' },
  message: `kubectl refuses this list: ${shownField([field])} is not a known field.`,
});

export const takenForListFlaw = (document: Document): Flaw => ({
  rule: 'lost-document',
  site: { document, path: ['items'], part: 'key' },
  message:
    'kubectl takes any object with `items` for a list, and applies only the items. This object is never created.',
});

const isUnder = (path: Path, prefix: Path): boolean => prefix.every((step, index) => path[index] === step);

/** `documents` are the items of a List, or else the one document. */
export function repeatFlaws(repeats: readonly Repeat[], documents: readonly Document[]): Flaw[] {
  const byDocument = groupBy(repeats, ({ path }) => {
    const document = documents[documents[0]?.yaml?.prefix.length ? Number(path[1]) : 0];
    return document && isUnder(path, document.yaml?.prefix ?? []) ? document : undefined;
  });
  return [...byDocument].flatMap(([document, found]): Flaw[] => {
    if (!document) return [];
    const own = found.map((repeat) => ({ ...repeat, path: repeat.path.slice(document.yaml?.prefix.length) }));
    const atTop = own.filter(({ path }) => path.length === 1).map(({ path }) => path[0]);
    if (atTop.includes('kind') && atTop.includes('metadata') && textAt(document.value, 'kind')) {
      const separator = document.yaml?.prefix.length ? '-' : '---';
      const message = `A \`${separator}\` is missing above this line, so kubectl reads two objects as one and the first is never created.`;
      return [{ rule: 'lost-document', site: { document, path: atTop.slice(0, 1) as Path, part: 'key' }, message }];
    }
    return own.map(({ path, losesValue }): Flaw | HarmlessRepeat => {
      const flaw = { rule: 'duplicate-key', site: { document, path, part: 'key' as const } };
      return losesValue
        ? {
            ...flaw,
            message: `${shownField(path)} is written twice. kubectl keeps this one and drops the earlier value without a word.`,
          }
        : {
            ...flaw,
            message: `${shownField(path)} is written twice with the same value. kubectl takes that, but Kustomize does not.`,
            isHarmless: true,
          };
    });
  });
}
