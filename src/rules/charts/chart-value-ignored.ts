import { shownField } from '../../manifests/field-names';
import type { Rule } from '../rule';

export const chartValueIgnored: Rule = {
  id: 'chart-value-ignored',
  summary: 'A pulled chart does not use a value that names a Secret or one of its keys',
  severity: 'warning',
  effect: 'wrong',
  tree({ rendering }, report) {
    for (const { id, path, site, bump } of rendering?.ignored ?? []) {
      report({
        site: bump ?? site,
        key: id,
        message: `${bump ? 'This version of the' : 'The'} chart does not use ${shownField(path)}, so it does not read the Secret or key named there.`,
        advice:
          "Compare the name with the chart's values.yaml. It may be misspelt, renamed, or for a part that is off.",
        related: bump && [{ site, message: 'The value.' }],
      });
    }
  },
};
