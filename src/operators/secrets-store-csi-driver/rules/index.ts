import type { Rule } from '../../../rules/rule';
import { csiParameters } from './csi-parameters';
import { csiSecretObjects } from './csi-secret-objects';
import { csiSyncDisabled } from './csi-sync-disabled';
import { csiVolume } from './csi-volume';

export const rules: readonly Rule[] = [csiParameters, csiSecretObjects, csiSyncDisabled, csiVolume];
