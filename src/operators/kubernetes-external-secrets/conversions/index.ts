import type { Conversion } from '../../../conversions/conversion';
import { toExternalSecrets } from './external-secret';

export const conversions: readonly Conversion[] = [
  {
    kinds: ['ExternalSecret'],
    from: 'kubernetes-client.io/v1',
    to: 'external-secrets.io/v1beta1',
    successor: 'external-secrets',
    adjust: toExternalSecrets,
  },
];
