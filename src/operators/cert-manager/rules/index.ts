import type { Rule } from '../../../rules/rule';
import { certificateWebhook } from './certificate-webhook';

export const rules: readonly Rule[] = [certificateWebhook];
