import { violationRule } from './report-violations';

export const invalidValue = violationRule(
  'invalid-value',
  'A value has the wrong type or form, or breaks a constraint of its kind',
);
