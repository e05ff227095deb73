import { isPinnedIn } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { asMapping, fetchingKinds, siteIn, specOf } from '../spec';

/** The API server takes 128 bytes as a field manager, and the operator puts its own name in front. */
const longestName = 128 - 'externalsecrets.external-secrets.io/'.length;
const namesManagerInFull = '>=0.9.0 <0.18.1';

export const esoTargetUnwritten: Rule = {
  id: 'eso-target-unwritten',
  summary: 'An ExternalSecret is valid, but the release that runs never writes its keys',
  severity: 'error',
  effect: 'fails',
  kinds: fetchingKinds,
  resource(resource, report) {
    const { immutable, creationPolicy } = asMapping(specOf(resource).target);
    if (immutable === true && creationPolicy === 'Merge') {
      report({
        site: siteIn(resource, ['target', 'immutable'], 'key'),
        message: `From 0.19.1 an immutable target that exists is left as it is, so ${resource.title} freezes its Secret, merges no key into it, and reports no error.`,
        advice: 'Remove `immutable`.',
        releases: '>=0.19.1',
        severity: 'warning',
        effect: 'wrong',
      });
    }
    const isLong = resource.kind === 'ExternalSecret' && (resource.name?.length ?? 0) > longestName;
    if (isLong && creationPolicy !== 'None' && isPinnedIn(resource, namesManagerInFull)) {
      report({
        site: resource.siteOf(['metadata', 'name']),
        message: `Before 0.18.1 the API server refuses every write for an ExternalSecret whose name is over ${longestName} characters.`,
        advice: 'Shorten the name. Set `target.name` if the Secret has to keep the long one.',
        releases: namesManagerInFull,
      });
    }
  },
};
