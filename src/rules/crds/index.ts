import type { Rule } from '../rule';
import { apiVersionDeprecated } from './api-version-deprecated';
import { apiVersionUnserved } from './api-version-unserved';

export const crdRules: readonly Rule[] = [apiVersionUnserved, apiVersionDeprecated];
