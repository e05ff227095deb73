import { isCertain } from '../../deploy/deployed';
import { shownField } from '../../manifests/field-names';
import { mapScalars } from '../../manifests/rewrite';
import type { Rule } from '../rule';

/** What a conversion writes for a setting that the repository does not hold: alone, or as the start of an address. */
const placeholder = /^(?:replace-me$|https:\/\/replace-me\.)/;

export const placeholderLeft: Rule = {
  id: 'placeholder-left',
  summary: 'A store still has a replace-me that a conversion wrote',
  severity: 'error',
  effect: 'fails',
  kinds: ['SecretStore', 'ClusterSecretStore'],
  resource(resource, report) {
    // An overlay that is out of sight may fill it in.
    if (resource.partial) return;
    mapScalars(resource.value.spec ?? null, (value, below) => {
      if (typeof value !== 'string' || !placeholder.test(value)) return value;
      const path = ['spec', ...below];
      report({
        site: resource.siteOf(path),
        severity: isCertain(resource) ? 'error' : 'warning',
        message: `${shownField(path)} of ${resource.title} is still \`replace-me\`, so nothing syncs through it.`,
        advice: 'Fill in the setting that the old controller ran with.',
      });
      return value;
    });
  },
};
