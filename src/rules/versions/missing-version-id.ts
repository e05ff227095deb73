import type { Rule } from '../rule';

export const missingVersionId: Rule = {
  id: 'missing-version-id',
  summary: 'A reference lacks the version that its operator needs',
  severity: 'error',
  effect: 'wrong',
  resource: (resource, report, snapshot) => resource.operator.versionPins?.missing?.(resource, report, snapshot),
};
