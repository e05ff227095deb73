import type { Rule } from '../../../rules/rule';
import { tuentiBrokenRelease } from './tuenti-broken-release';
import { tuentiChangeDelayed } from './tuenti-change-delayed';
import { tuentiEncoding } from './tuenti-encoding';

export const rules: readonly Rule[] = [tuentiBrokenRelease, tuentiChangeDelayed, tuentiEncoding];
