import { matchesOf } from '../../secrets/parts';
import { isMapping, lacks, type Path } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Rule } from '../rule';
import { editedCrds, manifestCount, tiesTo } from './crd-pairs';
import { type FieldChange, fieldChangesOf, harmlessHere } from './field-changes';

export const crdDefaultChanged: Rule = {
  id: 'crd-default-changed',
  summary: 'A changed CRD gives a field another default',
  severity: 'warning',
  effect: 'wrong',
  change(change, report) {
    for (const edited of editedCrds(change)) {
      if (edited.isRefresh) continue;
      const harmless: FieldChange[] = [];
      for (const { changes, users } of fieldChangesOf(edited, change)) {
        for (const changed of changes.filter(({ keyword }) => keyword === 'default')) {
          const relying = users.filter((resource) => gapIn(resource, changed.field));
          if (!relying.length) {
            harmless.push(changed);
            continue;
          }
          report({
            site: changed.site,
            key: changed.key,
            message: `${changed.sentence} It is not set in ${manifestCount(relying)}, so objects made from now on may behave differently.`,
            advice: 'Set the field in those manifests.',
            related: tiesTo(relying, (resource) => gapIn(resource, changed.field) ?? [], 'relies on the default'),
          });
        }
      }
      for (const problem of harmlessHere(harmless, edited, 'changed default', 'No manifest here relies on that.')) {
        report({ ...problem, severity: 'notice', effect: 'advice' });
      }
    }
  },
};

/** The first mapping in which the API server would fill the field in. */
const gapIn = ({ value }: Resource, field: Path): Path | undefined =>
  matchesOf(value, field.slice(0, -1)).find(
    (parent) => isMapping(parent.value) && lacks(parent.value, ...field.slice(-1)),
  )?.path;
