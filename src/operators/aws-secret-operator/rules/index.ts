import type { Rule } from '../../../rules/rule';
import { awsChangeIgnored } from './aws-change-ignored';
import { awsSourceSwapped } from './aws-source-swapped';

export const rules: readonly Rule[] = [awsChangeIgnored, awsSourceSwapped];
