import type { Deployed } from '../../../deploy/deployed';
import { mergedValues } from '../../../deploy/installs/chart-values';
import { fileOf, type TextSite } from '../../../manifests/document';
import type { Field } from '../../../manifests/field';
import { chartOf } from '../../../manifests/helm/charts';
import type { Flows } from '../../../manifests/helm/flow';
import { namedTemplatesOf, parsedTemplateOf } from '../../../manifests/helm/named-templates';
import { type ValueTrace, trace } from '../../../manifests/helm/trace';
import { manifestOf } from '../../../manifests/manifest';
import { between, firstFrom } from '../../../manifests/masking/gaps';
import { extentOf } from '../../../manifests/masking/read-masked';
import type { Change } from '../../../secrets/change';
import type { Snapshot } from '../../../secrets/snapshot';
import { directoriesAbove } from '../../../tree/paths';
import { perFile, type SourceFile } from '../../../tree/source-file';
import { cached, lazy } from '../../../util/collections';
import { isEdited } from '../touched';

/** A secret resource in a chart's template, followed with the values of one install. */
export interface Traced {
  readonly object: Deployed;
  readonly chart: string;
  /** Of the whole file. */
  readonly trace: ValueTrace;
  /** Where the object is in it. */
  readonly extent: readonly [start: number, end: number];
}

const found = new WeakMap<Snapshot, readonly Traced[]>();

/** With a change, only those whose chart, values or applier it touches. */
export const tracedIn = (snapshot: Snapshot, change: Change | undefined): readonly Traced[] =>
  cached(found, snapshot, () => (snapshot.settings.rendered ? [] : find(snapshot, change)));

function find({ files, sources, kinds, targets }: Snapshot, change: Change | undefined): Traced[] {
  const touched = lazy(() => change && foldersTouchedBy(change));
  const isReached = (chart: string, { target }: Deployed, layers: readonly Field[]) =>
    !change ||
    touched()?.has(chart) ||
    [...target.route.map(({ name }) => name), ...layers].some(({ site }) => isEdited(fileOf(site), change));
  return files.flatMap((file) => {
    const chart = chartOf(file.path, sources.tree);
    if (chart === undefined || !file.text.includes('{{')) return [];
    const definitionOf = (name: string) => {
      const defining = namedTemplatesOf(chart, sources).files.get(name);
      return defining && parsedTemplateOf(defining).defined.get(name);
    };
    const traces = new Map<Deployed['target'], Map<number, ValueTrace>>();
    return sources.read(file).documents.flatMap((document, index, all) => {
      const manifest = document.form === 'helm' ? manifestOf(document) : undefined;
      if (!manifest || !kinds.operatorOf(manifest)) return [];
      const extent = extentOf(document, all[index + 1]);
      return targets.deploy(manifest).flatMap((object) =>
        (object.leftOut ? [] : targets.charts.valuesAt(chart, object.target)).flatMap((layers, set) => {
          if (!isReached(chart, object, layers)) return [];
          const hasCluster = object.target.route[0]?.gitops.tool !== 'argocd';
          const follow = () =>
            trace(parsedTemplateOf(file).body, { values: mergedValues(layers), hasCluster, definitionOf });
          const known = cached(traces, object.target, () => new Map<number, ValueTrace>());
          return { object, chart, extent, trace: cached(known, set, follow) };
        }),
      );
    });
  });
}

function foldersTouchedBy({ base, head }: Change): Set<string> {
  const only = (one: Snapshot, other: Snapshot) =>
    [...one.sources.tree.values()].filter((file) => other.sources.tree.get(file.path) !== file);
  return new Set([...only(head, base), ...only(base, head)].flatMap(({ path }) => directoriesAbove(path)));
}

/** An action that prints into the values of a Secret. */
export interface PrintedValue {
  readonly site: TextSite;
  readonly map: string;
  /** The key on its line, as written, when the action is all of that key's value. */
  readonly key: string | undefined;
  readonly flows: Flows;
  readonly isSure: boolean;
}

// The text tells, and not the document: a branch that it leaves out may hold the field.
const fieldsIn = perFile(({ text }) =>
  Array.from(text.matchAll(/^(?:(\w+):|[ \t]+(data|stringData):\s*$)/gm), (match) => ({
    offset: match.index,
    name: match[1] ?? match[2] ?? '',
  })),
);

const wholeValue = /^\s+([^\s:{]+|\{\{[^{}]*\}\}):\s+["']?\{\{[^{}]*\}\}["']?\s*(?:#.*)?$/;

function keyAt(file: SourceFile, offset: number): string | undefined {
  const { line, column } = file.positionOf(offset);
  const text = file.line(line);
  const key = text.length > 1000 ? undefined : wholeValue.exec(text)?.[1];
  // An action may also print the key.
  return key && column > text.indexOf(key) + key.length ? key : undefined;
}

export function printedValuesOf({ object, trace: { printed }, extent }: Traced): PrintedValue[] {
  const { file } = object.document;
  const fields = fieldsIn(file);
  return between(object.kind === 'Secret' ? printed : [], ...extent).flatMap(({ offset, flows, isSure }) => {
    const map = fields[firstFrom(fields, offset) - 1]?.name;
    const isComment = /^\s*#/.test(file.line(file.positionOf(offset).line));
    if ((map !== 'data' && map !== 'stringData') || isComment) return [];
    return { site: { file, offset }, map, key: keyAt(file, offset), flows, isSure };
  });
}
