import type { Rule } from '../../../rules/rule';
import { kccChangeIgnored } from './kcc-change-ignored';
import { kccControllerSwitch } from './kcc-controller-switch';
import { kccDirectVersion } from './kcc-direct-version';
import { kccInvalidLabel } from './kcc-invalid-label';
import { kccLabelsDropped } from './kcc-labels-dropped';
import { kccTerraformFields } from './kcc-terraform-fields';

export const rules: readonly Rule[] = [
  kccChangeIgnored,
  kccControllerSwitch,
  kccDirectVersion,
  kccInvalidLabel,
  kccLabelsDropped,
  kccTerraformFields,
];
