import type { Rule } from '../rule';
import { missingVersionId } from './missing-version-id';
import { versionPinIgnored } from './version-pin-ignored';
import { versionPinInvalid } from './version-pin-invalid';
import { versionPinRequired } from './version-pin-required';

export const versionRules: readonly Rule[] = [
  missingVersionId,
  versionPinIgnored,
  versionPinInvalid,
  versionPinRequired,
];
