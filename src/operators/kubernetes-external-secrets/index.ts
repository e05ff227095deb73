import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { handOver } from './conversions/external-secret';
import { distribution } from './distribution';
import { fetches } from './fetches';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';
import { versionPins } from './version-pins';

export const kubernetesExternalSecrets: DescribedOperator = {
  id: 'kubernetes-external-secrets',
  title: 'kubernetes-external-secrets',
  kinds: { 'kubernetes-client.io': ['ExternalSecret'] },
  upstream,
  distribution,
  behaviour,
  fetches,
  rules,
  versionPins,
  handOver,
  upgrade,
};
