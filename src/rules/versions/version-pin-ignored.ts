import type { Rule } from '../rule';

export const versionPinIgnored: Rule = {
  id: 'version-pin-ignored',
  summary: 'A version pin is misspelt, or its provider never reads it',
  severity: 'error',
  effect: 'wrong',
  resource: (resource, report, snapshot) => resource.operator.versionPins?.ignored?.(resource, report, snapshot),
};
