import type { Document } from '../manifests/document';
import type { Sources } from '../manifests/sources';
import { typeNamesInText } from '../manifests/type-names';
import { perFile, type SourceFile } from '../tree/source-file';
import { cached, lazy } from '../util/collections';
import { type ChartFiles, hasArchives, templateAt, templatesOf } from './chart-files';
import type { Helm, HelmInput } from './helm';
import { argumentsOf, hasUsableValues, type LocalInstall } from './installs';
import { documentsIn, partsOf } from './output';
import { valuesText } from './values';

/** What one template printed for one install. It is parsed when something asks for it. */
export interface Printout {
  readonly file: SourceFile;
  readonly install: LocalInstall;
  readonly text: string;
  readonly typeNames: readonly string[];
  readonly documents: () => readonly Document[];
}

export interface Job {
  readonly install: LocalInstall;
  readonly chart: ChartFiles;
  /** What `.Capabilities.APIVersions` should have besides Kubernetes' own. */
  readonly apiVersions: () => readonly string[];
}

type Outcome = { failure: string } | { parts: readonly Omit<Printout, 'install'>[] };

const byChance = /\b(?:rand[A-Z]\w*|gen[A-Z]\w*|uuidv4|now|htpasswd|bcrypt|encryptAES|shuffle)\b/;

let filesNumbered = 0;
const numberOf = perFile(() => filesNumbered++);
/** By Chart.yaml. Base and head share the outcome while the chart's files and the input are the same. */
const outcomes = new WeakMap<object, Map<string, Promise<Outcome>>>();

export async function renderInstall(job: Job, helm: Helm, sources: Sources): Promise<Printout[] | { failure: string }> {
  const { install, chart } = job;
  if (!hasUsableValues(install)) return { failure: 'some of its values are not in the repository' };
  const mentions = (sign: RegExp) => hasArchives(chart) || templatesOf(chart).some(({ text }) => sign.test(text));
  const { layers, flags } = argumentsOf(install);
  const input: HelmInput = {
    name: install.name ?? 'release-name',
    flags: [
      `--namespace=${install.namespace ?? 'default'}`,
      ...(mentions(/\.Capabilities/) ? job.apiVersions().map((version) => `--api-versions=${version}`) : []),
      ...flags,
    ],
    values: layers.map(valuesText),
  };
  const numbers = Array.from(chart.files.values(), numberOf);
  const known = cached(outcomes, chart.files.get('Chart.yaml') ?? chart, () => new Map<string, Promise<Outcome>>());
  const outcome = await cached(known, JSON.stringify([numbers, input, install.isAssumed]), async () => {
    const first = await helm.template(chart, input);
    if ('failure' in first) return first;
    const second = mentions(byChance) ? await helm.template(chart, input) : first;
    return 'failure' in second ? second : { parts: printoutsOf(first.output, second.output, job, sources) };
  });
  return 'failure' in outcome ? outcome : outcome.parts.map((part) => ({ ...part, install }));
}

function printoutsOf(output: string, repeated: string, { chart, install }: Job, sources: Sources) {
  const again = partsOf(repeated);
  return partsOf(output).flatMap(({ source, text }, index) => {
    const file = templateAt(source, chart);
    if (!file) return [];
    const documents = lazy(() => {
      const written = sources.read(file).documents.flatMap((each) => [each, ...(each.branches ?? [])]);
      return documentsIn(file, written, text, again[index]?.text ?? text, Boolean(install.isAssumed));
    });
    return { file, text, typeNames: typeNamesInText(text), documents };
  });
}
