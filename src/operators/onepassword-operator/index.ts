import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { conversions } from './conversions';
import { distribution } from './distribution';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';

export const onePasswordOperator: DescribedOperator = {
  id: 'onepassword-operator',
  title: '1Password operator',
  kinds: { 'onepassword.com': ['OnePasswordItem'] },
  upstream,
  distribution,
  behaviour,
  rules,
  conversions,
  upgrade,
};
