import type { Rule } from '../rule';
import { versionPinsOf } from './version-pins';

export const versionPinInvalid: Rule = {
  id: 'version-pin-invalid',
  summary: 'A version pin is one that its provider rejects',
  severity: 'error',
  effect: 'fails',
  resource: (resource, report, snapshot) => versionPinsOf(resource.operator).invalid?.(resource, report, snapshot),
};
