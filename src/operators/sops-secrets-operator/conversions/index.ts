import { type Conversion, movesUnder } from '../../../conversions/conversion';

const step = (from: string, to: string) => ({
  kinds: ['SopsSecret'],
  from: `isindir.github.com/${from}`,
  to: `isindir.github.com/${to}`,
});

export const conversions: readonly Conversion[] = [
  { ...step('v1alpha1', 'v1alpha2'), moves: movesUnder(['spec'], { secret_templates: 'secretTemplates' }) },
  {
    ...step('v1alpha2', 'v1alpha3'),
    moves: movesUnder(['spec', 'secretTemplates', '*'], { data: 'stringData', binaryData: 'data' }),
  },
];
