import type { Rule } from '../rule';
import { versionPinsOf } from './version-pins';

export const missingVersionId: Rule = {
  id: 'missing-version-id',
  summary: 'A reference lacks the version that its operator needs',
  severity: 'error',
  effect: 'wrong',
  resource: (resource, report, snapshot) => versionPinsOf(resource.operator).missing?.(resource, report, snapshot),
};
