import type { Guide, Stage, Step } from '../guide/guide';
import { groupBy } from '../util/collections';

export const guideTitle = ({ operator, from, to }: Guide): string =>
  /^\d/.test(from) ? `${operator.title} ${from} → ${to}` : `${from} → ${operator.title} ${to}`;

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

const mostPlaces = 4;

/** A few files by name, and more by the folders that hold them. `--format json` has them all. */
export function placesOf(files: readonly string[]): string[] {
  const foldersAt = (depth: number) => groupBy(files, (file) => file.split('/').slice(0, -1).slice(0, depth).join('/'));
  if (files.length <= mostPlaces) return [...files];
  let folders = foldersAt(1);
  for (let depth = 2; depth < 12 && foldersAt(depth).size <= mostPlaces; depth++) folders = foldersAt(depth);
  const largest = [...folders].sort(([, a], [, b]) => b.length - a.length);
  const shown = largest.length > mostPlaces ? largest.slice(0, mostPlaces - 1) : largest;
  const rest = files.length - shown.flatMap(([, held]) => held).length;
  return [
    ...shown.map(([folder, held]) => (held.length > 1 ? `${held.length} files in ${folder || '.'}/` : held[0])),
    ...(rest ? [`${rest} more elsewhere`] : []),
  ];
}
