import type { Rule } from '../rule';

export const versionPinRequired: Rule = {
  id: 'version-pin-required',
  summary: 'Policy: every remote secret is pinned to one version',
  severity: 'error',
  effect: 'advice',
  optIn: true,
  resource: (resource, report, snapshot) => resource.operator.versionPins?.unpinned?.(resource, report, snapshot),
};
