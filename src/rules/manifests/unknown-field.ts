import { violationRule } from './report-violations';

export const unknownField = violationRule(
  'unknown-field',
  'A field is misspelt, misplaced, or not in the installed release',
);
