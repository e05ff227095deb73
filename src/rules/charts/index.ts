import type { Rule } from '../rule';
import { chartValueIgnored } from './chart-value-ignored';

export const chartRules: readonly Rule[] = [chartValueIgnored];
