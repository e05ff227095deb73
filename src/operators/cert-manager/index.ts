import type { DescribedOperator } from '../operator';
import { annotatedKinds } from './annotated';
import { behaviour } from './behaviour';
import { conversions } from './conversions';
import { distribution } from './distribution';
import { issuerKinds } from './issuers';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';

export const certManager: DescribedOperator = {
  id: 'cert-manager',
  title: 'cert-manager',
  kinds: {
    'certmanager.k8s.io': ['Certificate'],
    'cert-manager.io': ['Certificate'],
  },
  sharesGroups: true,
  incidentalKinds: [...issuerKinds, ...annotatedKinds],
  upstream,
  distribution,
  behaviour,
  rules,
  conversions,
  upgrade,
};
