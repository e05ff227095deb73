import type { Rule } from '../rule';
import { checkApplyAnnotation } from './apply-annotation';
import { violationRule } from './report-violations';

const violations = violationRule(
  'invalid-metadata',
  'A name, label, annotation or other part of metadata is not valid',
);

export const invalidMetadata: Rule = {
  ...violations,
  resource(resource, report, snapshot) {
    violations.resource?.(resource, report, snapshot);
    checkApplyAnnotation(resource, report, snapshot);
  },
};
