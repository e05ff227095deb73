import type { Rule } from '../rule';
import { argocdListDefaults } from './argocd/argocd-list-defaults';
import { hookSecretInUse } from './argocd/hook-secret-in-use';
import { secretAppliedTooLate } from './argocd/secret-applied-too-late';
import { apiVersionInSource } from './crds/api-version-in-source';
import { crdsBehindController } from './crds/crds-behind-controller';
import { crdsTooLarge } from './crds/crds-too-large';
import { fluxNamespaceMissing } from './flux/flux-namespace-missing';
import { fluxSubstitution } from './flux/flux-substitution';
import { helmInputMissing } from './helm/helm-input-missing';
import { helmRandomValue } from './helm/helm-random-value';
import { helmValueEncoding } from './helm/helm-value-encoding';
import { kustomizeBuildFails } from './kustomize/kustomize-build-fails';
import { ksopsMisplaced } from './sops/ksops-misplaced';
import { sopsMisencrypted } from './sops/sops-misencrypted';
import { sopsNotDecrypted } from './sops/sops-not-decrypted';
import { sopsRecipients } from './sops/sops-recipients';
import { sopsTextEdit } from './sops/sops-text-edit';
import { valueEndsInNewline } from './values/value-ends-in-newline';
import { valueFormat } from './values/value-format';
import { valueReadAsYaml } from './values/value-read-as-yaml';

/** The rules on how a sound manifest reaches the cluster. */
export const deliveryRules: readonly Rule[] = [
  argocdListDefaults,
  hookSecretInUse,
  secretAppliedTooLate,
  apiVersionInSource,
  crdsBehindController,
  crdsTooLarge,
  fluxNamespaceMissing,
  fluxSubstitution,
  helmInputMissing,
  helmRandomValue,
  helmValueEncoding,
  kustomizeBuildFails,
  ksopsMisplaced,
  sopsMisencrypted,
  sopsNotDecrypted,
  sopsRecipients,
  sopsTextEdit,
  valueEndsInNewline,
  valueFormat,
  valueReadAsYaml,
];
