import { type Conversion, movesUnder } from '../../../conversions/conversion';

const apiVersion = 'onepassword.com/v1';

export const conversions: readonly Conversion[] = [
  {
    kinds: ['OnePasswordItem'],
    from: apiVersion,
    to: apiVersion,
    releases: '>=1.0.0',
    moves: movesUnder(['spec'], { item_path: 'itemPath' }),
  },
];
