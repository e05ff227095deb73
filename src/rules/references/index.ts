import type { Rule } from '../rule';
import { placeholderUnpatched } from './placeholder-unpatched';
import { referenceMisplaced } from './reference-misplaced';
import { referenceUnresolved } from './reference-unresolved';
import { secretKeyMissing } from './secret-key-missing';
import { secretTypeUnfit } from './secret-type-unfit';
import { writerNotListed } from './writer-not-listed';

export const referenceRules: readonly Rule[] = [
  placeholderUnpatched,
  referenceMisplaced,
  referenceUnresolved,
  secretKeyMissing,
  secretTypeUnfit,
  writerNotListed,
];
