import { unique } from '../../util/collections';
import { isList, isMapping, mayGrow, Unknown, type Value, valueAt } from '../value';
import { type ChartDatum, unsure } from './functions';

/** The layers of one set of values, the weakest first. Undefined where a layer says nothing. */
type Layers = readonly (Value | undefined)[];

const anything = new Unknown('helm', '');

/** The layers that count: Helm merges mappings, and lets anything else replace what is below it. */
function inForce(layers: Layers): Value[] {
  const set = layers.filter((layer) => layer !== undefined);
  const last = set.findLastIndex((layer) => !isMapping(layer));
  if (last < 0 || last === set.length - 1) return last < 0 ? set : set.slice(last);
  return set.slice(set[last] instanceof Unknown ? last : last + 1);
}

/** What all the sets of values that a chart may be installed with agree on. */
export function agreedValue(sets: readonly Layers[]): ChartDatum {
  const merged = sets.map(inForce);
  const tops = unique(merged.map((layers) => layers.at(-1) ?? null));
  const [top = null] = tops;
  if (!tops.every((each) => isMapping(each) || isList(each)))
    return tops.length > 1 || mayGrow(top) ? unsure : (top as ChartDatum);
  const at = (step: string | number): ChartDatum =>
    agreedValue(merged.map((layers) => layers.map((layer) => childOf(layer, step))));
  return {
    at,
    entries() {
      // Go ranges over a mapping in the order of its keys.
      const keys = merged.map((layers) => unique(layers.flatMap((layer) => Object.keys(layer ?? {}))));
      const [first = []] = tops.every(isList) ? keys : keys.map((each) => each.sort());
      if (merged.flat().some(mayGrow) || keys.some((each) => each.join() !== first.join())) return unsure;
      return first.map((key) => (isList(top) ? [Number(key), at(Number(key))] : [key, at(key)]));
    },
  };
}

function childOf(layer: Value, step: string | number): Value | undefined {
  const child = valueAt(layer, step);
  return child === undefined && mayGrow(layer) ? anything : child;
}
