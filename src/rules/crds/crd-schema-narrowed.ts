import { cached } from '../../util/collections';
import type { Path } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { violationsOf } from '../../schema/validate';
import type { Violation } from '../../schema/violation';
import type { Rule } from '../rule';
import { type EditedCrd, editedCrds, isCertainFor, manifestCount, tiesTo } from './crd-pairs';
import { type FieldChange, fieldChangesOf, harmlessHere } from './field-changes';

export const crdSchemaNarrowed: Rule = {
  id: 'crd-schema-narrowed',
  summary: 'A changed CRD removes a field, requires one, or accepts fewer values',
  severity: 'error',
  effect: 'refused',
  change(change, report) {
    for (const edited of editedCrds(change)) {
      if (edited.isRefresh) continue;
      const harmless: FieldChange[] = [];
      for (const { changes, users } of fieldChangesOf(edited, change)) {
        const narrowings = changes.filter(({ keyword }) => keyword !== 'default');
        const broken = narrowings.length ? brokenBy(narrowings, users, edited) : undefined;
        for (const narrowing of narrowings) {
          const paths = broken?.get(narrowing);
          if (!paths) {
            harmless.push(narrowing);
            continue;
          }
          const resources = [...paths.keys()];
          report({
            site: narrowing.site,
            key: narrowing.key,
            severity: isCertainFor(resources, change.head) ? 'error' : 'warning',
            message: `${narrowing.sentence} ${manifestCount(resources)} will be refused.`,
            advice: 'Mend the manifests in this change or an earlier one, or make the change in a new API version.',
            related: tiesTo(resources, (resource) => paths.get(resource) ?? [], 'no longer fits'),
          });
        }
      }
      const outcome = 'That breaks no manifest here, but may break objects elsewhere.';
      for (const problem of harmlessHere(harmless, edited, 'new restriction', outcome)) {
        report({ ...problem, severity: 'warning', effect: 'advice' });
      }
    }
  },
};

const keyOf = ({ type, path }: Violation): string => JSON.stringify([type, path]);

/** For each change, the resources that only the new CRD refuses because of it, and the field at fault. */
function brokenBy(changes: readonly FieldChange[], users: readonly Resource[], { before, after }: EditedCrd) {
  const broken = new Map<FieldChange, Map<Resource, Path>>();
  for (const resource of users) {
    const refusals = violationsOf(resource, after.definition).filter(({ refused }) => refused);
    if (!refusals.length) continue;
    const earlier = new Set(
      violationsOf(resource, before.definition)
        .filter(({ refused }) => refused)
        .map(keyOf),
    );
    for (const violation of refusals.filter((each) => !earlier.has(keyOf(each)))) {
      for (const cause of causesOf(violation, changes)) {
        cached(broken, cause, () => new Map<Resource, Path>()).set(resource, violation.path);
      }
    }
  }
  return broken;
}

/** The change nearest above the field at fault, and for a renamed field also the one that requires the new name. */
function causesOf({ path, keyword, meant }: Violation, changes: readonly FieldChange[]): FieldChange[] {
  const leadsTo = ({ field }: FieldChange, end: Path) =>
    field.length <= end.length && field.every((step, index) => step === '*' || step === end[index]);
  const rank = (change: FieldChange) => change.field.length * 2 + Number(change.keyword === keyword);
  const nearest = changes.filter((change) => leadsTo(change, path)).sort((a, b) => rank(b) - rank(a));
  const requiring = changes.filter(
    (change) => change.keyword === 'required' && change.field.length === meant?.length && leadsTo(change, meant),
  );
  return [...nearest.slice(0, 1), ...requiring];
}
