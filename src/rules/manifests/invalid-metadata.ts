import { violationRule } from './report-violations';

export const invalidMetadata = violationRule(
  'invalid-metadata',
  'A name, label, annotation or other part of metadata is not valid',
);
