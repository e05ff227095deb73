import type { Rule } from '../rule';
import { patchVersionMismatch } from './patch-version-mismatch';

export const overlayRules: readonly Rule[] = [patchVersionMismatch];
