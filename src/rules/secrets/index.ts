import type { Rule } from '../rule';
import { cloudSecretDeleted } from './cloud-secret-deleted';
import { crdsUninstalled } from './crds-uninstalled';
import { gitopsOwnership } from './gitops-ownership';
import { immutableChanged } from './immutable-changed';
import { invalidSecret } from './invalid-secret';
import { metadataNotCopied } from './metadata-not-copied';
import { plaintextSecret } from './plaintext-secret';
import { referenceRemoved } from './reference-removed';
import { secretDeleted } from './secret-deleted';
import { secretNeverMounted } from './secret-never-mounted';
import { secretReplaced } from './secret-replaced';
import { twoWriters } from './two-writers';
import { typeNeedsKeys } from './type-needs-keys';

export const secretRules: readonly Rule[] = [
  cloudSecretDeleted,
  crdsUninstalled,
  gitopsOwnership,
  immutableChanged,
  invalidSecret,
  metadataNotCopied,
  plaintextSecret,
  referenceRemoved,
  secretDeleted,
  secretNeverMounted,
  secretReplaced,
  twoWriters,
  typeNeedsKeys,
];
