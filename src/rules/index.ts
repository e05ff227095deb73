import { chartRules } from './charts';
import { clusterRules } from './cluster';
import { crdRules } from './crds';
import { deliveryRules } from './delivery';
import { manifestRules } from './manifests';
import { overlayRules } from './overlays';
import { pinRules } from './pins';
import { referenceRules } from './references';
import type { Rule } from './rule';
import { secretRules } from './secrets';
import { storeRules } from './stores';
import { templateRules } from './templates';
import { upgradeRules } from './upgrades';
import { versionRules } from './versions';

/** The rules that hold across operators. */
export const sharedRules: readonly Rule[] = [
  ...manifestRules,
  ...crdRules,
  ...templateRules,
  ...overlayRules,
  ...deliveryRules,
  ...secretRules,
  ...referenceRules,
  ...versionRules,
  ...upgradeRules,
  ...pinRules,
  ...chartRules,
  ...storeRules,
  ...clusterRules,
];
