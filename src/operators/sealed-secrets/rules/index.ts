import type { Rule } from '../../../rules/rule';
import { sealedAnnotation } from './sealed-annotation';
import { sealedCiphertext } from './sealed-ciphertext';
import { sealedIdentity } from './sealed-identity';
import { sealedLastApplied } from './sealed-last-applied';
import { sealedLegacyData } from './sealed-legacy-data';
import { sealedPatchLeftover } from './sealed-patch-leftover';
import { sealedTemplate } from './sealed-template';

export const rules: readonly Rule[] = [
  sealedAnnotation,
  sealedCiphertext,
  sealedIdentity,
  sealedLastApplied,
  sealedLegacyData,
  sealedPatchLeftover,
  sealedTemplate,
];
