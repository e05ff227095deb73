import type { Rule } from '../rule';
import { pinNotRead } from './pin-not-read';
import { releaseDisagrees } from './release-disagrees';

export const pinRules: readonly Rule[] = [pinNotRead, releaseDisagrees];
