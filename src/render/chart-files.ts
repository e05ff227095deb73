import { isWithin, resolveIn } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import type { Sources } from '../manifests/sources';
import { listAt, textAt } from '../manifests/value';

/** A chart as Helm needs it on disk. */
export interface ChartFiles {
  /** By path inside the chart. */
  readonly files: ReadonlyMap<string, SourceFile>;
  /** Subcharts by alias, since Helm's output names them so. */
  readonly aliases: ReadonlyMap<string, string>;
}

/** The files of a chart, with its `file://` dependencies put where `helm dependency build` would put them. */
export function chartFiles(chart: string, sources: Sources, including: readonly string[] = []): ChartFiles {
  const files = new Map<string, SourceFile>();
  for (const path of sources.tree.keys()) {
    const file = path !== chart && isWithin(path, chart) ? sources.file(path) : undefined;
    const inner = file && resolveIn('.', chart === '.' ? path : path.slice(chart.length + 1));
    if (file && inner) files.set(inner, file);
  }

  const aliases = new Map<string, string>();
  const dependencies = ['Chart.yaml', 'requirements.yaml']
    .flatMap((name) => files.get(name) ?? [])
    .flatMap((file) => listAt(sources.read(file).documents[0]?.value, 'dependencies'));
  for (const dependency of dependencies) {
    const [name = '', alias, source] = ['name', 'alias', 'repository'].map((key) => textAt(dependency, key));
    if (alias) aliases.set(alias, name);
    const directory = source?.startsWith('file://') ? resolveIn(chart, source.slice('file://'.length)) : undefined;
    const isPresent = holdsDependency([...files.keys()], name);
    if (directory === undefined || isPresent || !/^\w[\w.-]*$/.test(name) || including.includes(directory)) continue;
    const inner = chartFiles(directory, sources, [...including, chart]);
    for (const [path, file] of inner.files) files.set(`charts/${name}/${path}`, file);
  }
  return { files, aliases };
}

/** Whether a chart with these paths has a dependency in its `charts` folder. */
export const holdsDependency = (paths: readonly string[], name: string): boolean =>
  paths.some((path) => path.startsWith(`charts/${name}/`) || isArchiveOf(name, path));

const isArchiveOf = (name: string, path: string): boolean =>
  path.startsWith(`charts/${name}-`) && /^v?\d.*\.tgz$/.test(path.slice(`charts/${name}-`.length));

/** The file behind a `# Source:` line of Helm's output. For a packed subchart that is the Chart.yaml. */
export function templateAt(source: string, { files, aliases }: ChartFiles): SourceFile | undefined {
  const path = source.slice(source.indexOf('/') + 1);
  const unaliased = path.replace(/^charts\/([^/]+)/, (_, name: string) => `charts/${aliases.get(name) ?? name}`);
  return files.get(unaliased) ?? files.get('Chart.yaml');
}

/** The templates of a chart and of its unpacked subcharts. */
export const templatesOf = ({ files }: ChartFiles): SourceFile[] =>
  [...files].filter(([path]) => /^(?:charts\/[^/]+\/)*templates\//.test(path)).map(([, file]) => file);

/** A packed subchart may hold anything. */
export const hasArchives = ({ files }: ChartFiles): boolean => [...files.keys()].some((path) => path.endsWith('.tgz'));
