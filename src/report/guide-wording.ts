import type { Guide, Stage, Step } from '../guide/guide';

export const guideTitle = ({ operator, from, to }: Guide): string => `${operator.title} ${from} → ${to}`;

export const hasStops = ({ path }: Guide): boolean => path.length > 2;

/** The path as the lines of a Mermaid diagram. */
export function flowchartOf({ path }: Guide): string[] {
  const nodes = path.map((release, index) =>
    index === 0 || index === path.length - 1 ? `r${index}(["${release}"])` : `r${index}["stop at ${release}"]`,
  );
  return ['flowchart LR', `  ${nodes.join(' --> ')}`];
}

export const stageTitle = ({ where, title }: Stage): string =>
  `${where === 'cluster' ? 'At the cluster' : 'Pull request'}: ${title}`;

/** The guide's parts in reading order, without the empty ones. */
export const partsOf = (guide: Guide): { title: string; steps: readonly Step[] }[] =>
  [
    { title: 'What would delete Secrets', steps: guide.dangers },
    ...guide.stages.map((stage, index) => ({ title: `Stage ${index + 1}. ${stageTitle(stage)}`, steps: stage.steps })),
    { title: 'Verify', steps: guide.verify },
    { title: 'Roll back', steps: guide.rollBack },
  ].filter(({ steps }) => steps.length > 0);
