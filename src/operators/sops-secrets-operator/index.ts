import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { conversions } from './conversions';
import { distribution } from './distribution';
import { handOver } from './hand-over';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';

export const sopsSecretsOperator: DescribedOperator = {
  id: 'sops-secrets-operator',
  title: 'sops-secrets-operator',
  kinds: { 'isindir.github.com': ['SopsSecret'] },
  appliedEncrypted: true,
  upstream,
  distribution,
  behaviour,
  rules,
  handOver,
  conversions,
  upgrade,
};
