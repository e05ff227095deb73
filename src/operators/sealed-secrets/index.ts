import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { distribution } from './distribution';
import { handOver } from './hand-over';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';

export const sealedSecrets: DescribedOperator = {
  id: 'sealed-secrets',
  title: 'Sealed Secrets',
  kinds: { 'bitnami.com': ['SealedSecret'] },
  sharesGroups: true,
  upstream,
  distribution,
  behaviour,
  rules,
  handOver,
  upgrade,
};
