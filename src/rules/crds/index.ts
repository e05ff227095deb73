import type { Rule } from '../rule';

export const crdRules: readonly Rule[] = [];
