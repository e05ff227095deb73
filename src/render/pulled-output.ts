import { type FieldSite, fileOf, offsetOf } from '../manifests/document';
import type { Field } from '../manifests/field';
import { Manifest } from '../manifests/manifest';
import { mapScalars } from '../manifests/rewrite';
import {
  entriesOf,
  fieldName,
  isList,
  isMapping,
  type Path,
  textAt,
  Unknown,
  type Value,
  valueAt,
} from '../manifests/value';
import type { SourceFile } from '../tree/source-file';
import { groupBy, lazy } from '../util/collections';
import { digest } from '../util/digest';
import { stableValuesIn } from './output';

/** What the repository says about one install of a pulled chart: all that a finding in its output can point at. */
export interface ChartInput {
  readonly values: readonly Field[];
  readonly version: Field;
  /** Of the release. */
  readonly name?: string;
}

/** One string in a chart's values. */
export interface ChartSetting {
  readonly path: Path;
  readonly text: string;
  /** The layer that has it. */
  readonly layer: Field;
}

/** The strings of all layers, less those that a stronger layer replaces. */
export function settingsIn(layers: readonly Field[]): ChartSetting[] {
  return layers.flatMap((layer, index) => {
    const settings: ChartSetting[] = [];
    const stronger = layers.slice(index + 1);
    mapScalars(layer.value ?? null, (text, path) => {
      if (typeof text === 'string' && text && !stronger.some(({ value }) => replaces(value, path)))
        settings.push({ path: [...path], text, layer });
      return text;
    });
    return settings;
  });
}

/** Helm merges mappings, and takes anything else whole. */
const replaces = (layer: Value | undefined, path: Path): boolean =>
  path.some((_, depth) => {
    const value = valueAt(layer, ...path.slice(0, depth + 1));
    return value !== undefined && !isMapping(value);
  });

/** Stand-ins for a release name and namespace that the repository does not give. */
export const [someName, someNamespace] = ['release-name', 'release-namespace'];

/** Every bump changes these, which is not worth a line in the plan. */
const versionLabel = /^(?:(?:helm\.sh\/)?chart|app\.kubernetes\.io\/version)$/;

/** The objects in one part of a pulled chart's output. `again` is the same part from a second run. */
export function pulledValuesIn(file: SourceFile, text: string, again: string): Value[] {
  return stableValuesIn(file, text, again).map((printed) => {
    const isSecret = textAt(printed, 'kind') === 'Secret';
    return mapScalars(printed, (scalar, path) => {
      if (typeof scalar !== 'string') return scalar;
      // The data may be the chart's own default, which is not in Git. Only whether it changes matters.
      if (isSecret && (path[0] === 'data' || path[0] === 'stringData')) return new Unknown('helm', digest(scalar));
      if (path.at(-2) === 'labels' && versionLabel.test(`${path.at(-1)}`)) return 'any';
      if (scalar === someNamespace) return new Unknown('helm', '{{ .Release.Namespace }}');
      return scalar.includes(someName) ? new Unknown('helm', scalar.replace(someName, '{{ .Release.Name }}')) : scalar;
    });
  });
}

/** Leads from a field that a pulled chart printed to the line that caused it: one of the values, or else the version. */
export class ChartBlame {
  /** Many charts run their values as templates. */
  readonly #byText = lazy(() =>
    groupBy(settingsIn(this.input.values), ({ text }) =>
      text.replaceAll(/\{\{-? *\.Release\.Name *-?\}\}/g, () => this.input.name ?? ''),
    ),
  );

  constructor(
    private readonly input: ChartInput,
    /** The same install on the base. */
    private readonly earlier?: ChartInput,
  ) {}

  /** The object, with each of its fields written at the line to blame. */
  locate({ document, value }: Manifest, overlays: readonly string[] = []): Manifest {
    const sitesThatWrote = (path: Path): [FieldSite] => {
      const setting = this.#settingBehind(value, path);
      const { site } = !setting || this.isBumpOnly(setting) ? this.input.version : setting.layer.at(...setting.path);
      // The field is not written there, so no rule finds a value to fix.
      return [{ document: { file: fileOf(site), value: null, form: 'helm', offsetOf: () => offsetOf(site) }, path }];
    };
    return new Manifest(document, value, { overlays, sitesThatWrote });
  }

  /** When the version changes and a setting stays, the version is the cause. */
  isBumpOnly({ path, text }: ChartSetting): boolean {
    const { input, earlier } = this;
    if (!earlier || earlier.version.spelling === input.version.spelling) return false;
    return earlier.values.some(({ value }) => valueAt(value, ...path) === text);
  }

  /** The setting that was printed at `path` or beside it. Of several, the one whose neighbours were printed too. */
  #settingBehind(printed: Value, path: Path): ChartSetting | undefined {
    const own = valueAt(printed, ...path);
    const isScalar = !isList(own) && !isMapping(own);
    // The key of a volume's item stands below the name of its Secret.
    const holders = [isScalar ? path.slice(0, -1) : path, ...(path.at(-3) === 'items' ? [path.slice(0, -3)] : [])];
    const beside = holders.flatMap((holder) => textsIn(valueAt(printed, ...holder)));
    const score = ({ path: at, layer, text }: ChartSetting) =>
      4 * Number(/secret/i.test(fieldName(at))) +
      8 * Number(text === own && /secret|key/i.test(fieldName(at))) +
      textsIn(valueAt(layer.value, ...at.slice(0, -1))).filter((each) => beside.includes(each)).length;
    return beside.flatMap((text) => this.#byText().get(text) ?? []).sort((a, b) => score(b) - score(a))[0];
  }
}

const textsIn = (value: Value | undefined): string[] =>
  isList(value) || isMapping(value)
    ? entriesOf(value).flatMap(([, each]) => (typeof each === 'string' ? each : []))
    : [];
