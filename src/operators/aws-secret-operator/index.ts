import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { distribution } from './distribution';
import { fetches } from './fetches';
import { handOver } from './hand-over';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';
import { versionPins } from './version-pins';

export const awsSecretOperator: DescribedOperator = {
  id: 'aws-secret-operator',
  title: 'aws-secret-operator',
  kinds: { 'mumoshu.github.io': ['AWSSecret'] },
  upstream,
  distribution,
  behaviour,
  fetches,
  rules,
  handOver,
  versionPins,
  upgrade,
};
