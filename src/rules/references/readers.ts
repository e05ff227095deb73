import { distinctEdits, type Fix, writtenAt } from '../../manifests/edit';
import type { FieldSite } from '../../manifests/document';
import { shownField } from '../../manifests/field-names';
import { GivenValues } from '../../secrets/given-values';
import { isValuesFile, type Reader } from '../../secrets/readers';
import { debug } from '../../util/debug';

/** It needs something. Other YAML than chart values has `secret` fields too. */
export const isJudged = ({ optional, name, from }: Reader): boolean =>
  !optional && Boolean(name) && (from.kind !== '' || from instanceof GivenValues || isValuesFile(from.file));

/** With `PREFLIGHT_DEBUG=1`, says why a reference gets no finding. */
export function passOver({ from, path }: Reader, because: string): undefined {
  debug?.(from.file, `the reference in ${shownField(path)} is passed over, because ${because}`);
  return undefined;
}

/** As the subject of a sentence whose verb is in the singular. */
export const titleOf = ({ from, inValues }: Reader): string => {
  if (!from.kind) return 'This chart value';
  return inValues ? `A value of ${from.title}` : from.title;
};

/** Replaces a name or key, if that is all that each field holds. */
export const renaming = (sites: readonly FieldSite[], from: string | undefined, to: string): Fix | undefined =>
  sites.every((site) => writtenAt(site) === from)
    ? {
        safety: 'review',
        description: `Refers to \`${to}\`. Check that this is what was meant.`,
        edits: distinctEdits(sites.map((site) => ({ op: 'set', site, value: to }))),
      }
    : undefined;
