import type { Rule } from '../rule';
import { versionPinsOf } from './version-pins';

export const versionPinRequired: Rule = {
  id: 'version-pin-required',
  summary: 'Policy: every remote secret is pinned to one version',
  severity: 'error',
  effect: 'advice',
  optIn: true,
  resource: (resource, report, snapshot) => versionPinsOf(resource.operator).unpinned?.(resource, report, snapshot),
};
