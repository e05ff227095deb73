import type { Rule } from '../../../rules/rule';
import { certificateAnnotation } from './certificate-annotation';
import { certificateOwner } from './certificate-owner';
import { certificateWebhook } from './certificate-webhook';

export const rules: readonly Rule[] = [certificateAnnotation, certificateOwner, certificateWebhook];
