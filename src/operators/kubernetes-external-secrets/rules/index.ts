import type { Rule } from '../../../rules/rule';
import { kesFieldIgnored } from './kes-field-ignored';

export const rules: readonly Rule[] = [kesFieldIgnored];
