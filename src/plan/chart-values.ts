// A template that is not rendered reads the same on both sides, though the values that fill it in may not.
import { mergedValues } from '../deploy/installs/chart-values';
import type { Target } from '../deploy/target';
import { chartOf } from '../manifests/helm/charts';
import { isList, isMapping, type Mapping, Unknown, type Value, valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { Change, Pair } from '../secrets/change';
import type { Snapshot } from '../secrets/snapshot';
import { cached, unique } from '../util/collections';
import { isSame } from './edits';

/** The template text of all that is unknown in a value. */
export function expressionsIn(value: Value | undefined): string {
  if (value instanceof Unknown) return value.source === 'helm' ? value.text : '';
  return isList(value) || isMapping(value) ? Object.values<Value>(value).map(expressionsIn).join('\n') : '';
}

/** Returns what tells which of the chart values that some template text names differ between a pair's two sides. */
export function valuesEditedIn({ base, head }: Change): (pair: Pair, text: string) => string[] {
  const known = new Map<Target, Map<string, readonly Mapping[]>>();
  function valuesFor({ file, target }: Resource, { sources, targets }: Snapshot): readonly Mapping[] {
    const chart = chartOf(file, sources.tree);
    if (chart === undefined) return [];
    const byChart = cached(known, target, () => new Map<string, readonly Mapping[]>());
    return cached(byChart, chart, () => targets.charts.valuesAt(chart, target).map(mergedValues));
  }
  return ({ before, after }, text) => {
    if (after.document.form !== 'helm') return [];
    const paths = unique(Array.from(text.matchAll(/\.Values\.([\w.]*\w)/g), ([, path = '']) => path));
    return paths.filter((path) => {
      const [was = [], is = []] = [valuesFor(before, base), valuesFor(after, head)].map((sets) =>
        unique(sets.map((values) => valueAt(values, ...path.split('.')) ?? null)),
      );
      return was.length !== is.length || was.some((value) => !is.some((other) => isSame(value, other)));
    });
  };
}
