import { type Conversion, movesUnder } from '../../../conversions/conversion';

const step = (from: string, to: string) => ({
  kinds: ['Certificate'],
  from: `cert-manager.io/${from}`,
  to: `cert-manager.io/${to}`,
});

const inUpperCase = (old: string) => old.toUpperCase();

export const conversions: readonly Conversion[] = [
  { ...step('v1alpha2', 'v1alpha3'), moves: movesUnder(['spec'], { organization: 'subject.organizations' }) },
  {
    ...step('v1alpha3', 'v1beta1'),
    moves: [
      ...movesUnder(['spec'], { keyAlgorithm: 'privateKey.algorithm', keyEncoding: 'privateKey.encoding' }).map(
        (move) => ({ ...move, value: inUpperCase }),
      ),
      ...movesUnder(['spec'], { keySize: 'privateKey.size' }),
    ],
  },
  { ...step('v1beta1', 'v1'), moves: movesUnder(['spec'], { emailSANs: 'emailAddresses', uriSANs: 'uris' }) },
];
