import type { Rule } from '../rule';

export const overlayRules: readonly Rule[] = [];
