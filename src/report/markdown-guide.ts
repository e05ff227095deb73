import type { Guide, Step } from '../guide/guide';
import { count } from '../util/words';
import { flowchartOf, guideTitle, hasStops, partsOf } from './guide-wording';
import { bullets, code, codeBlock, folded, paragraphs, prose, someBullets } from './markdown-syntax';

export const guidePage = (guide: Guide): string =>
  paragraphs(`## ${prose(guideTitle(guide))}`, prose(guide.verdict), guideSteps(guide, Infinity));

export const guideSteps = (guide: Guide, mostFiles: number): string =>
  paragraphs(
    hasStops(guide) && codeBlock(flowchartOf(guide), 'mermaid'),
    ...partsOf(guide).map(({ title, steps }) =>
      paragraphs(`#### ${prose(title)}`, bullets(steps.map((step) => stepItem(step, mostFiles)))),
    ),
  );

const stepItem = ({ text, commands = [], files = [] }: Step, mostFiles: number): string =>
  paragraphs(
    prose(text),
    commands.length > 0 && codeBlock(commands, 'sh'),
    files.length > 3
      ? `${folded(count(files.length, 'file'), someBullets(files, mostFiles, code))}\n`
      : files.map(code).join(', '),
  );
