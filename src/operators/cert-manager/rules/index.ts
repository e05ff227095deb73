import type { Rule } from '../../../rules/rule';
import { certificateAnnotation } from './certificate-annotation';
import { certificateHostMissing } from './certificate-host-missing';
import { certificateOwner } from './certificate-owner';
import { certificateWebhook } from './certificate-webhook';

export const rules: readonly Rule[] = [
  certificateHostMissing,
  certificateAnnotation,
  certificateOwner,
  certificateWebhook,
];
