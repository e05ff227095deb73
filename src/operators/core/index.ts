import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { handOver } from './hand-over';
import { rules } from './rules';
import { native } from './validation';

/** Plain Secrets, described as an operator so that the shared rules cover them. */
export const core: DescribedOperator = {
  id: 'core',
  title: 'Kubernetes',
  kinds: { '': ['Secret'] },
  sharesGroups: true,
  native,
  behaviour,
  rules,
  handOver,
};
