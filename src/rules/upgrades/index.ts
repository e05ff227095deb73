import type { Rule } from '../rule';

export const upgradeRules: readonly Rule[] = [];
