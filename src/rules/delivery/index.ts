import type { Rule } from '../rule';
import { fluxNamespaceMissing } from './flux/flux-namespace-missing';
import { fluxSubstitution } from './flux/flux-substitution';
import { ksopsMisplaced } from './sops/ksops-misplaced';
import { sopsMisencrypted } from './sops/sops-misencrypted';
import { sopsNotDecrypted } from './sops/sops-not-decrypted';
import { sopsRecipients } from './sops/sops-recipients';
import { sopsTextEdit } from './sops/sops-text-edit';

/** The rules on how a sound manifest reaches the cluster. */
export const deliveryRules: readonly Rule[] = [
  fluxNamespaceMissing,
  fluxSubstitution,
  ksopsMisplaced,
  sopsMisencrypted,
  sopsNotDecrypted,
  sopsRecipients,
  sopsTextEdit,
];
