import type { Rule } from '../../../rules/rule';
import { vsoAuth } from './vso-auth';
import { vsoDataPath } from './vso-data-path';
import { vsoDestination } from './vso-destination';
import { vsoRestartDisabled } from './vso-restart-disabled';

export const rules: readonly Rule[] = [vsoAuth, vsoDataPath, vsoDestination, vsoRestartDisabled];
