import type { Rule } from '../rule';
import { clusterDiffers } from './cluster-differs';
import { liveObjectBreaks } from './live-object-breaks';
import { liveSecretNotAdopted } from './live-secret-not-adopted';
import { liveSecretTracked } from './live-secret-tracked';
import { storedValueUnsupported } from './stored-value-unsupported';
import { storedVersionDropped } from './stored-version-dropped';

export const clusterRules: readonly Rule[] = [
  clusterDiffers,
  storedVersionDropped,
  storedValueUnsupported,
  liveObjectBreaks,
  liveSecretTracked,
  liveSecretNotAdopted,
];
