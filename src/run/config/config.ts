import type { LayoutConfig } from '../../deploy/config';
import type { RuleLevels } from '../../findings/judge';
import type { SuppressionPolicy } from '../../findings/suppressions';
import type { CustomOperator } from '../../operators/custom';
import type { MadeElsewhere } from '../../secrets/elsewhere';

export const configFileNames = ['.secrets-preflight.yml', '.secrets-preflight.yaml'];

/** The content of the config file. */
export interface ConfigFile extends LayoutConfig, MadeElsewhere, RuleLevels, SuppressionPolicy {
  readonly extends?: string;
  readonly version?: 1;
  readonly customOperators?: readonly CustomOperator[];
}
