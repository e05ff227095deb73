import type { Path } from '../manifests/value';
import type { KindDefinition, Schema, VersionDefinition } from '../schema/definition';
import { cached, lazy } from '../util/collections';
import { type HistoryFile, itemStep, readSpans, rootStep, type Timeline, valueStep } from './history-format';
import type { Release } from './releases';

interface RecordedField {
  readonly timeline: Timeline<Schema>;
  readonly parent: RecordedField | undefined;
  children?: Map<string, RecordedField>;
  /** The keys of every timeline at or below it. Two releases that agree on all of them have the same subtree. */
  readonly spans: Set<string>;
  built?: Map<string, Schema>;
}

/** Rebuilds one kind's CRD for any recorded release. Releases are given by their index. */
export class KindHistory {
  readonly #held = new Map<string, Uint8Array>();
  readonly #roots = new Map<string, RecordedField>();
  readonly #definitions = new Map<string, KindDefinition>();
  readonly #allSpans = lazy(() => {
    const { crd, versions, fields } = this.file;
    const spans = new Set<string>();
    for (const timelines of [{ crd }, versions, ...Object.values(fields)]) {
      for (const name in timelines) for (const key in Reflect.get(timelines, name)) spans.add(key);
    }
    return spans;
  });

  constructor(
    private readonly group: string,
    private readonly kind: string,
    private readonly file: HistoryFile,
    private readonly releases: readonly Release[],
  ) {}

  /** Releases with equal CRDs get the same object. */
  definitionAt(release: number): KindDefinition | undefined {
    const crd = this.#factsAt(this.file.crd, release);
    if (!crd) return undefined;
    return cached(this.#definitions, this.#signature(this.#allSpans(), release), () => ({
      group: this.group,
      kind: this.kind,
      ...crd,
      versions: Object.keys(this.file.versions).flatMap((name) => this.#versionAt(name, release) ?? []),
    }));
  }

  releasesWithField(version: string, path: Path): Release[] {
    let field = this.#rootOf(version);
    for (const step of path) {
      const children = field?.children;
      field = typeof step === 'number' ? children?.get(itemStep) : (children?.get(step) ?? children?.get(valueStep));
    }
    const timeline = field?.timeline ?? {};
    return this.releases.filter((_, release) => this.#factsAt(timeline, release));
  }

  #versionAt(name: string, release: number): VersionDefinition | undefined {
    const flags = this.#factsAt(this.file.versions[name] ?? {}, release);
    if (!flags) return undefined;
    const schema = lazy(() => this.#schemaAt(this.#rootOf(name), release));
    return {
      name,
      served: flags.includes('served'),
      storage: flags.includes('storage'),
      deprecated: flags.includes('deprecated'),
      hasStatusSubresource: flags.includes('hasStatusSubresource'),
      keepsUnknownFields: flags.includes('keepsUnknownFields'),
      fromController: flags.includes('fromController'),
      get schema() {
        return schema();
      },
    };
  }

  #schemaAt(field: RecordedField | undefined, release: number): Schema | undefined {
    const own = field && this.#factsAt(field.timeline, release);
    if (!own || !field.children) return own;
    const { children } = field;
    return cached((field.built ??= new Map<string, Schema>()), this.#signature(field.spans, release), () => {
      const items = this.#schemaAt(children.get(itemStep), release);
      const additionalProperties = this.#schemaAt(children.get(valueStep), release);
      const schema = { ...own, ...(items && { items }), ...(additionalProperties && { additionalProperties }) };
      const named = [...children].filter(
        ([name, child]) => name !== itemStep && name !== valueStep && this.#factsAt(child.timeline, release),
      );
      if (!named.length) return schema;
      const get = lazy(() => Object.fromEntries(named.map(([name, child]) => [name, this.#schemaAt(child, release)])));
      return Object.defineProperty(schema, 'properties', { enumerable: true, get });
    });
  }

  #rootOf(version: string): RecordedField | undefined {
    const timelines = Object.hasOwn(this.file.fields, version) ? this.file.fields[version] : undefined;
    const root = timelines?.[rootStep];
    return root && cached(this.#roots, version, () => treeOf(root, timelines));
  }

  #factsAt<Facts>(timeline: Timeline<Facts>, release: number): Facts | undefined {
    for (const spans in timeline) if (this.#holds(spans)[release]) return timeline[spans];
    return undefined;
  }

  #signature(allSpans: ReadonlySet<string>, release: number): string {
    let signature = '';
    for (const spans of allSpans) signature += this.#holds(spans)[release];
    return signature;
  }

  #holds(spans: string): Uint8Array {
    return this.#held.get(spans) ?? cached(this.#held, spans, () => readSpans(spans, this.releases));
  }
}

function treeOf(rootTimeline: Timeline<Schema>, timelines: Readonly<Record<string, Timeline<Schema>>>): RecordedField {
  const root: RecordedField = { timeline: rootTimeline, parent: undefined, spans: new Set(Object.keys(rootTimeline)) };
  const byPath = new Map([[rootStep, root]]);
  for (const path in timelines) {
    const isItem = path.endsWith(itemStep);
    const cut = isItem ? path.length - itemStep.length : path.lastIndexOf('.');
    const [parent, timeline] = [byPath.get(path.slice(0, cut)), timelines[path]];
    if (!parent || !timeline) continue;
    const field: RecordedField = { timeline, parent, spans: new Set() };
    byPath.set(path, field);
    (parent.children ??= new Map()).set(isItem ? itemStep : path.slice(cut + 1), field);
    for (const spans in timeline) {
      for (let above: RecordedField | undefined = field; above && !above.spans.has(spans); above = above.parent) {
        above.spans.add(spans);
      }
    }
  }
  return root;
}
