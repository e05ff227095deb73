import type { Rule } from '../../../rules/rule';
import { certificateOwner } from './certificate-owner';
import { certificateWebhook } from './certificate-webhook';

export const rules: readonly Rule[] = [certificateOwner, certificateWebhook];
