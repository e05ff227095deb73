import { type Document, fileOf, offsetOf } from '../manifests/document';
import type { Field } from '../manifests/field';
import type { Sources } from '../manifests/sources';
import { typeNamesInText } from '../manifests/type-names';
import type { Value } from '../manifests/value';
import { perFile, type SourceFile } from '../tree/source-file';
import { cached, lazy } from '../util/collections';
import { type ChartFiles, hasArchives, templateAt, templatesOf } from './chart-files';
import type { HelmFailure, Helm, HelmInput } from './helm';
import { ignoredSettings } from './ignored-values';
import { argumentsOf, hasUsableValues, type LocalInstall } from './installs';
import { documentsIn, partsOf } from './output';
import { type ChartInput, pulledValuesIn, type ChartSetting, someName } from './pulled-output';
import { valuesText } from './values';

/** What one template printed for one install. It is parsed when something asks for it. */
export interface Printout {
  readonly file: SourceFile;
  readonly install: LocalInstall;
  readonly text: string;
  readonly typeNames: readonly string[];
  readonly documents: () => readonly Document[];
  /** Set when the template is a pulled one, which no finding can point at. */
  readonly pulled?: PulledInput;
}

/** `alias` is a dependency's name in its parent, and empty for a chart that was pulled whole. */
export interface PulledInput extends ChartInput {
  readonly alias: string;
}

export interface HelmOutput {
  readonly install: LocalInstall;
  readonly printouts: readonly Printout[];
  /** The references to Secrets in the values of a pulled chart that it does not print. */
  readonly ignored: readonly { readonly setting: ChartSetting; readonly pulled: PulledInput }[];
}

export interface Job {
  readonly install: LocalInstall;
  readonly chart: ChartFiles;
  /** What `.Capabilities.APIVersions` should have besides Kubernetes' own. */
  readonly apiVersions: () => readonly string[];
  /** Set when the chart, or some of its dependencies, were pulled. */
  readonly pulled?: {
    /** Stands for the pulled templates. */
    readonly file: SourceFile;
    /** All layers that are in the repository. */
    readonly values: readonly Field[];
    /** By alias. */
    readonly versions: ReadonlyMap<string, Field>;
    /** Something that is not modelled may change the output. */
    readonly isSpeculative?: boolean;
  };
}

type RenderOutcome = HelmFailure | { parts: ReturnType<typeof partsIn> };

const byChance = /\b(?:rand[A-Z]\w*|gen[A-Z]\w*|uuidv4|now|htpasswd|bcrypt|encryptAES|shuffle)\b/;

/** Published charts refuse to render a monitor or a route unless the cluster serves it. */
const commonApis = [
  ...['', '/ServiceMonitor', '/PodMonitor', '/PrometheusRule'].map((kind) => `monitoring.coreos.com/v1${kind}`),
  ...['', '/HTTPRoute'].map((kind) => `gateway.networking.k8s.io/v1${kind}`),
];

let filesNumbered = 0;
const numberOf = perFile(() => filesNumbered++);
/** By Chart.yaml. Base and head share the outcome while the chart's files and the input are the same. */
const outcomes = new WeakMap<object, Map<string, Promise<RenderOutcome>>>();

export async function renderInstall(job: Job, helm: Helm, sources: Sources): Promise<HelmOutput | HelmFailure> {
  const { install, chart, pulled } = job;
  if (!hasUsableValues(install)) return { failure: 'some of its values are not in the repository' };
  const mentions = (sign: RegExp) => hasArchives(chart) || templatesOf(chart).some(({ text }) => sign.test(text));
  const { layers, flags } = argumentsOf(install);
  const apiVersions = mentions(/\.Capabilities/) ? [...job.apiVersions(), ...(pulled ? commonApis : [])] : [];
  const input: HelmInput = {
    name: install.name ?? someName,
    flags: [
      `--namespace=${install.namespace ?? 'default'}`,
      ...apiVersions.map((version) => `--api-versions=${version}`),
      ...flags,
    ],
    values: layers.map(valuesText),
  };
  const numbers = Array.from(chart.files.values(), numberOf);
  const known = cached(
    outcomes,
    chart.files.get('Chart.yaml') ?? chart,
    () => new Map<string, Promise<RenderOutcome>>(),
  );
  const outcome = await cached(known, JSON.stringify([numbers, input, install.isAssumed]), async () => {
    const first = await helm.template(chart, input);
    if ('failure' in first) return first;
    const second = mentions(byChance) ? await helm.template(chart, input) : first;
    return 'failure' in second ? second : { parts: partsIn(first.output, second.output, job, sources) };
  });
  if ('failure' in outcome) return outcome;

  const inputs = Array.from(pulled?.versions ?? [], ([alias, version]) => ({
    alias,
    version,
    name: install.name,
    values: pulled?.values ?? [],
  }));
  const inputFor = (alias: string | number | undefined) => inputs.find((each) => !each.alias || each.alias === alias);
  const printouts = outcome.parts.flatMap(({ subchart, template, values, ...part }): Printout[] => {
    const own = inputFor(subchart);
    if (!pulled || !own) return template ? [{ ...part, file: template, install }] : [];
    const { file, isSpeculative: speculative } = pulled;
    const site = own.version.site;
    const at = () => (fileOf(site) === file ? offsetOf(site) : 0);
    const documents = lazy(() =>
      values().map((value): Document => ({ file, form: 'helm', value, speculative, offsetOf: at })),
    );
    return [{ ...part, file, install, documents, pulled: own }];
  });
  if (!pulled || pulled.isSpeculative) return { install, printouts, ignored: [] };

  // Parameters are the last layers, and reach Helm as flags.
  const written = pulled.values.slice(0, pulled.values.length - flags.length);
  const render = (marked: readonly Value[]) => helm.template(chart, { ...input, values: marked.map(valuesText) });
  const ignored = (await ignoredSettings(written, render)).flatMap((setting) => {
    const own = inputFor(setting.path[0]);
    return own ? { setting, pulled: own } : [];
  });
  return { install, printouts, ignored };
}

function partsIn(output: string, repeated: string, { chart, install, pulled }: Job, sources: Sources) {
  const repeatedParts = partsOf(repeated);
  return partsOf(output).map(({ source, text }, index) => {
    const template = templateAt(source, chart);
    const again = repeatedParts[index]?.text ?? text;
    const typeNames = typeNamesInText(text);
    const documents = lazy(() => {
      if (!template) return [];
      const written = sources.read(template).documents.flatMap((each) => [each, ...(each.branches ?? [])]);
      return documentsIn(template, written, text, again, Boolean(install.isAssumed));
    });
    // CRDs are most of what many charts print, and refer to no Secret.
    const values = lazy(() =>
      pulled && !/^kind: CustomResourceDefinition/m.test(text) ? pulledValuesIn(pulled.file, text, again) : [],
    );
    return { subchart: /^[^/]+\/charts\/([^/]+)/.exec(source)?.[1], template, text, typeNames, documents, values };
  });
}
