// What happens to a Secret besides its keys.
import { pruning } from '../deploy/lifecycle';
import { shownKey } from '../manifests/field-names';
import { type Mapping, mappingAt, valueAt } from '../manifests/value';
import { identityOf } from '../secrets/names';
import { lastApplied } from '../secrets/parts';
import type { Removal } from '../secrets/plan';
import type { Writer } from '../secrets/writer';
import { listed } from '../util/words';
import { isSame } from './edits';
import { nameIn, titleOf } from './shown';

export const isSameResource = (a: Writer, b: Writer): boolean =>
  identityOf(a.resource, '') === identityOf(b.resource, '');

export function isRetyped(was: Writer, is: Writer): boolean {
  const keepsType = is.output.keepsTypeWhenUnset && !is.statedType && isSameResource(was, is);
  return Boolean(was.type && is.type && was.type !== is.type && !keepsType);
}

export function remarksOnUpdate(was: Writer, is: Writer): string[] {
  const isKept = (writer: Writer) => writer.certainly(writer.conduct.deletedWithResource) === 'never';
  const isDecided = !was.conduct.undecided && !is.conduct.undecided;
  const isLocked = ({ output, body }: Writer) => output.immutable && valueAt(body, ...output.immutable.field) === true;
  const remarks = [
    !isSameResource(was, is) && `written by ${titleOf(is.resource)} in place of ${titleOf(was.resource)}`,
    isRetyped(was, is) && `type \`${nameIn(was.type)}\` → \`${nameIn(is.type)}\``,
    isLocked(is) && !isLocked(was) && 'becomes immutable',
    isDecided &&
      isSameResource(was, is) &&
      isKept(was) !== isKept(is) &&
      `from now on it ${isKept(is) ? 'outlives' : 'is deleted with'} its ${is.resource.kind}`,
    metadataRemark(was, is, 'labels'),
    metadataRemark(was, is, 'annotations'),
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}

/** The labels or annotations that the Secret gets: those spelt out for it, or else those copied from the resource. */
export function metadataOf(writer: Writer, part: 'labels' | 'annotations'): Mapping {
  const { conduct, resource } = writer;
  const isCopied = writer.certainly(part === 'labels' ? conduct.copiesLabels : conduct.copiesAnnotations) === 'always';
  return mappingAt(writer.stated(part) ?? (isCopied ? valueAt(resource.value, 'metadata', part) : undefined));
}

/** What is only copied does not count, or every label on a resource would be a change to its Secret. */
function metadataRemark(was: Writer, is: Writer, part: 'labels' | 'annotations'): string | undefined {
  if (!was.stated(part) && !is.stated(part)) return undefined;
  const [before, after] = [was, is].map((writer) => metadataOf(writer, part));
  const keys = Object.keys({ ...before, ...after }).filter(
    (key) => key !== lastApplied && !isSame(before?.[key], after?.[key]),
  );
  return keys.length ? `${part} change: ${listed(keys.map(shownKey))}` : undefined;
}

export function remarkOnRemoval({ resource, writer, successor, deleted }: Removal): string | undefined {
  const event = `${titleOf(resource)} ${successor ? 'no longer writes it' : 'is removed'}`;
  if (deleted === 'never') return `${event}, and the Secret stays in the cluster with nothing to update it`;
  if (deleted === 'always') return writer?.conduct.applied ? undefined : event;
  return !successor && pruning(resource) === 'sometimes'
    ? `deleted once ${titleOf(resource)} is pruned`
    : `${event}, which may delete it`;
}
