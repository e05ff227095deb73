import { directoryOf, nameOf, resolveIn } from '../../tree/paths';
import { perFile, type SourceFile } from '../../tree/source-file';
import { cached, groupBy } from '../../util/collections';
import { type ParsedTemplate, parseTemplate } from '../../util/go/template-parser';
import type { Sources } from '../sources';
import { listAt, textAt } from '../value';
import { chartOf, isChart } from './charts';

const empty: ParsedTemplate = { body: [], defined: new Map(), functions: [], reassigned: new Set() };

/** Empty when Go would refuse the file. */
export const parsedTemplateOf = perFile(({ text }) => {
  const parsed = parseTemplate(text);
  return typeof parsed === 'object' ? parsed : empty;
});

const namesDefinedIn = perFile(({ text }) =>
  Array.from(text.matchAll(/\{\{-?\s*(?:define|block)\s+["`]([^"`\n]+)/g), ([, name = '']) => name),
);

/** The named templates that a chart can include. Helm gives a chart and all its subcharts one namespace. */
export interface NamedTemplates {
  readonly files: ReadonlyMap<string, SourceFile>;
  /** The names of the charts that it depends on. */
  readonly dependencies: ReadonlySet<string>;
  /** False when a dependency is not unpacked here, and may define more. */
  readonly isComplete: boolean;
}

/** The chart that has this one among its subcharts, at any depth. */
function outermost(chart: string, sources: Sources): string {
  const parent = directoryOf(directoryOf(chart));
  return nameOf(directoryOf(chart)) === 'charts' && isChart(sources, parent) ? outermost(parent, sources) : chart;
}

/** By chart: its templates and what stands in its `charts` folder, and the subcharts that are unpacked there. */
function layoutOf({ tree }: Sources) {
  const holderOf = (path: string) =>
    nameOf(directoryOf(path)) === 'charts' ? directoryOf(directoryOf(path)) : undefined;
  const templates = groupBy(tree.keys(), (path) => chartOf(path, tree) ?? holderOf(path));
  const subcharts = groupBy(
    [...templates.keys()].filter((chart) => chart !== undefined),
    holderOf,
  );
  return { templates, subcharts, known: new Map<string, NamedTemplates>() };
}

const layouts = new WeakMap<Sources, ReturnType<typeof layoutOf>>();

export function namedTemplatesOf(chart: string, sources: Sources): NamedTemplates {
  const { templates, subcharts, known } = cached(layouts, sources, layoutOf);
  const collect = (top: string): NamedTemplates => {
    const files = new Map<string, SourceFile>();
    const dependencies = new Set<string>();
    let isComplete = true;
    const charts = new Set([top]);
    for (const directory of charts) {
      for (const path of templates.get(directory) ?? []) {
        if (!sources.tree.get(path)?.exists) continue;
        const file = sources.file(path);
        // An archive, or a link that leads nowhere.
        if (!file || file.unreadable || path.endsWith('.tgz')) isComplete = false;
        else for (const name of namesDefinedIn(file)) if (!files.has(name)) files.set(name, file);
      }
      for (const dependency of dependenciesOf(directory, sources)) {
        dependencies.add(nameOf(dependency ?? ''));
        if (dependency !== undefined && isChart(sources, dependency)) charts.add(dependency);
        else isComplete = false;
      }
      for (const subchart of subcharts.get(directory) ?? []) charts.add(subchart);
    }
    return { files, dependencies, isComplete };
  };
  return cached(known, outermost(chart, sources), collect);
}

/** Where each dependency would be in this tree. */
const dependenciesOf = (chart: string, sources: Sources): (string | undefined)[] =>
  ['Chart.yaml', 'requirements.yaml'].flatMap((name) => {
    const file = sources.file(resolveIn(chart, name) ?? '');
    return listAt(file && sources.read(file).documents[0]?.value, 'dependencies').map((dependency) => {
      const local = /^file:\/\/(.+)/.exec(textAt(dependency, 'repository') ?? '')?.[1];
      return resolveIn(chart, local ?? `charts/${textAt(dependency, 'name')}`);
    });
  });
