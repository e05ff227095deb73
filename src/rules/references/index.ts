import type { Rule } from '../rule';
import { listedFileMissing } from './listed-file-missing';
import { placeholderUnpatched } from './placeholder-unpatched';
import { referenceMisplaced } from './reference-misplaced';
import { referenceUnresolved } from './reference-unresolved';
import { secretKeyMissing } from './secret-key-missing';
import { secretTypeUnfit } from './secret-type-unfit';
import { writerMisspelt } from './writer-misspelt';
import { writerNotListed } from './writer-not-listed';

export const referenceRules: readonly Rule[] = [
  listedFileMissing,
  placeholderUnpatched,
  referenceMisplaced,
  referenceUnresolved,
  secretKeyMissing,
  secretTypeUnfit,
  writerMisspelt,
  writerNotListed,
];
