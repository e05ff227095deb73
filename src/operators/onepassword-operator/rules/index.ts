import type { Rule } from '../../../rules/rule';
import { onePasswordAnnotations } from './onepassword-annotations';
import { onePasswordItemPath } from './onepassword-item-path';

export const rules: readonly Rule[] = [onePasswordAnnotations, onePasswordItemPath];
