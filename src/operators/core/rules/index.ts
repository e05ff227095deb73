import type { Rule } from '../../../rules/rule';
import { shadowedDataKey } from './shadowed-data-key';
import { stringDataKeyStays } from './string-data-key-stays';
import { unencodedData } from './unencoded-data';

export const rules: readonly Rule[] = [shadowedDataKey, stringDataKeyStays, unencodedData];
