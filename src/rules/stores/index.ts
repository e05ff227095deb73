import type { Rule } from '../rule';
import { remoteKeyMissing } from './remote-key-missing';

export const storeRules: readonly Rule[] = [remoteKeyMissing];
