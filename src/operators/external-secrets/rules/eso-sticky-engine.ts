import { isMapping, lacks, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { settingFix } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { isFetching, pathIn, releasesSince, siteIn, specOf } from '../spec';
import { templateOf } from '../templates';

export const esoStickyEngine: Rule = {
  id: 'eso-sticky-engine',
  summary: 'An ExternalSecret leaves v1alpha1, but the live object keeps template engine v1',
  severity: 'error',
  effect: 'fails',
  change({ edited }, report) {
    for (const { before, after } of edited) {
      if (before.version !== 'v1alpha1' || after.version === 'v1alpha1' || !isFetching(after)) continue;
      if (after.partial || !leavesEngineOut(before) || !leavesEngineOut(after)) continue;
      const engineIsGone = releasesSince(after, '0.16.0');
      const path = pathIn(after, 'target', 'template', 'engineVersion');
      report({
        subject: after,
        site: siteIn(after, ['target', 'template'], 'key'),
        message:
          `${after.title} was created as v1alpha1, which stored \`engineVersion: v1\`. Applying it without that field ` +
          'keeps `v1`, and from 0.16.0 every sync then fails with "unsupported template engine version".',
        advice: 'Set `engineVersion: v2` in the template, and write the template for that engine.',
        severity: !engineIsGone || after.runs(engineIsGone) === 'always' ? 'error' : 'warning',
        fix: settingFix(
          after,
          path,
          'v2',
          'Moves the live object to engine v2. Check the functions that the template calls.',
        ),
      });
    }
  },
};

const leavesEngineOut = (resource: Resource): boolean =>
  isMapping(valueAt(specOf(resource), 'target', 'template')) && lacks(templateOf(resource), 'engineVersion');
