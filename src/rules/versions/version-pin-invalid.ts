import type { Rule } from '../rule';

export const versionPinInvalid: Rule = {
  id: 'version-pin-invalid',
  summary: 'A version pin is one that its provider rejects',
  severity: 'error',
  effect: 'fails',
  resource: (resource, report, snapshot) => resource.operator.versionPins?.invalid?.(resource, report, snapshot),
};
