import { violationRule } from './report-violations';

export const missingField = violationRule('missing-field', 'A required field or key is missing');
