import type { Guide, Step } from '../guide/guide';
import { flowchartOf, guideTitle, hasStops, partsOf, placesOf } from './guide-wording';
import { safeLine } from './safe-text';

export const guideText = (guide: Guide): string =>
  [
    `${guideTitle(guide)}: ${guide.verdict}`,
    ...(hasStops(guide) ? [`Path: ${guide.path.join(' → ')}`] : []),
    ...partsOf(guide).flatMap(({ title, steps }) => ['', title, ...steps.flatMap(stepLines)]),
    ...(hasStops(guide)
      ? ['', 'The path, to paste into a pull request', '```mermaid', ...flowchartOf(guide), '```']
      : []),
  ]
    .map((line) => `${safeLine(line)}\n`)
    .join('');

const stepLines = ({ text, commands = [], files = [] }: Step): string[] => [
  `  - ${text}`,
  ...commands.map((command) => `      ${command}`),
  ...placesOf(files).map((file) => `      · ${file}`),
];
