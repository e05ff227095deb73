import { type Conversion, movesUnder } from '../../../conversions/conversion';

const apiVersion = 'secretmanager.cnrm.cloud.google.com/v1beta1';

export const conversions: readonly Conversion[] = [
  {
    kinds: ['SecretManagerSecret'],
    from: apiVersion,
    to: apiVersion,
    releases: '>=1.85.0',
    moves: movesUnder(['spec', 'topics', '*'], {
      name: 'topicRef.name',
      namespace: 'topicRef.namespace',
      external: 'topicRef.external',
    }),
  },
];
