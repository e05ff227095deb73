import type { Conversion } from '../../../conversions/conversion';

const kinds = ['SecretProviderClass'];
const [v1alpha1, v1] = ['secrets-store.csi.x-k8s.io/v1alpha1', 'secrets-store.csi.x-k8s.io/v1'];

export const conversions: readonly Conversion[] = [
  { kinds, from: v1alpha1, to: v1 },
  { kinds, from: v1, to: v1alpha1, backwards: true },
];
