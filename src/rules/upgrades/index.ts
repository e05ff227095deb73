import type { Rule } from '../rule';
import { behaviourChange } from './behaviour-change';
import { upgradePath } from './upgrade-path';

export const upgradeRules: readonly Rule[] = [upgradePath, behaviourChange];
