import type { Rule } from '../rule';
import { helmConsumesBraces } from './helm-consumes-braces';
import { terraformExtraDocument } from './terraform-extra-document';
import { terraformPlanShowsSecret } from './terraform-plan-shows-secret';
import { terraformStringData } from './terraform-string-data';

export const templateRules: readonly Rule[] = [
  helmConsumesBraces,
  terraformExtraDocument,
  terraformStringData,
  terraformPlanShowsSecret,
];
