import type { Rule } from '../../../rules/rule';

export const rules: readonly Rule[] = [];
