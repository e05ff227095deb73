import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { conversions } from './conversions';
import { distribution } from './distribution';
import { fetches } from './fetches';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';
import { versionPins } from './version-pins';

export const secretsStoreCsiDriver: DescribedOperator = {
  id: 'secrets-store-csi-driver',
  title: 'Secrets Store CSI Driver',
  kinds: {
    'secrets-store.csi.k8s.com': ['SecretProviderClass'],
    'secrets-store.csi.x-k8s.io': ['SecretProviderClass'],
  },
  sharesGroups: true,
  upstream,
  distribution,
  behaviour,
  fetches,
  rules,
  versionPins,
  conversions,
  upgrade,
};
