import type { Rule } from '../../../rules/rule';
import { sopsDataNotBase64 } from './sops-data-not-base64';
import { sopsDuplicateKey } from './sops-duplicate-key';
import { sopsOldApiVersion } from './sops-old-api-version';
import { sopsSuspended } from './sops-suspended';
import { sopsUndecryptable } from './sops-undecryptable';

export const rules: readonly Rule[] = [
  sopsDataNotBase64,
  sopsDuplicateKey,
  sopsOldApiVersion,
  sopsSuspended,
  sopsUndecryptable,
];
