import { blocksOf, blockTitle, type Plan, type PlanRow } from './plan-wording';
import { bare, type Line, type Style } from './text-lines';

const marks: Record<PlanRow['action'], readonly [Style, string]> = {
  create: ['green', '+'],
  update: ['yellow', '~'],
  replace: ['red', '±'],
  delete: ['red', '-'],
  orphan: ['blue', '!'],
  note: ['cyan', '?'],
};

function rowLines({ action, title, place, what, who, members }: PlanRow): Line[] {
  const [style, sign] = marks[action];
  const where = place ? `  (${place.file}:${place.line})` : '';
  if (action === 'note') return [[style, `${sign} ${bare(what.join(' '))}${where}`]];
  return [
    [style, `${sign} ${bare(title)}${where}`],
    ...[...what, ...who].map((line) => `    ${bare(line)}`),
    ...members.map((member): Line => ['dim', `      ${bare(`${member.title}: ${member.who.join('; ')}`)}`]),
  ];
}

/** One paragraph for each set of environments. */
export const planParagraphs = (plan: Plan): Line[][] =>
  blocksOf(plan).map((block) => [
    ['bold', `${bare(blockTitle(block))}: ${block.total}`],
    ...block.rows.flatMap(rowLines),
  ]);
