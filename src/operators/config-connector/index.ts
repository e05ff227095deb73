import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { conversions } from './conversions';
import { distribution } from './distribution';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';

export const configConnector: DescribedOperator = {
  id: 'config-connector',
  title: 'Config Connector',
  kinds: { 'secretmanager.cnrm.cloud.google.com': ['SecretManagerSecret', 'SecretManagerSecretVersion'] },
  sharesGroups: true,
  upstream,
  distribution,
  behaviour,
  rules,
  conversions,
  upgrade,
};
