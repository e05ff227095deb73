import type { Operator } from '../../catalog/operator';
import { behaviour } from './behaviour';
import { distribution } from './distribution';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';

export const tuentiSecretsManager: Operator = {
  id: 'tuenti-secrets-manager',
  title: 'tuenti secrets-manager',
  kinds: { 'secrets-manager.tuenti.io': ['SecretDefinition'] },
  upstream,
  distribution,
  behaviour,
  rules,
  upgrade,
};
