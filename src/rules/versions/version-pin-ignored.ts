import type { Rule } from '../rule';
import { versionPinsOf } from './version-pins';

export const versionPinIgnored: Rule = {
  id: 'version-pin-ignored',
  summary: 'A version pin is misspelt, or its provider never reads it',
  severity: 'error',
  effect: 'wrong',
  resource: (resource, report, snapshot) => versionPinsOf(resource.operator).ignored?.(resource, report, snapshot),
};
