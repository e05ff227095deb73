import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { distribution } from './distribution';
import { fetches } from './fetches';
import { handOver } from './hand-over';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';

export const tuentiSecretsManager: DescribedOperator = {
  id: 'tuenti-secrets-manager',
  title: 'tuenti secrets-manager',
  kinds: { 'secrets-manager.tuenti.io': ['SecretDefinition'] },
  upstream,
  distribution,
  behaviour,
  fetches,
  rules,
  handOver,
  upgrade,
};
