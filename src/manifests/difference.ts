import type { Certainty } from '../util/certainty';
import { isList, isMapping, isOpen, Unknown, type Value, valueAt } from './value';

/** Whether two values come out different. Two unknowns that are written alike do not. */
export function differs(a: Value | undefined, b: Value | undefined): Certainty {
  if (a === b || (a == null && b == null)) return 'never';
  if (a instanceof Unknown || b instanceof Unknown) {
    return a instanceof Unknown && b instanceof Unknown && a.text === b.text ? 'never' : 'sometimes';
  }
  const steps =
    isList(a) && isList(b)
      ? [...(a.length > b.length ? a : b).keys()]
      : isMapping(a) && isMapping(b) && Object.keys({ ...a, ...b });
  if (!steps) return 'always';
  const parts = steps.map((step) => differs(valueAt(a, step), valueAt(b, step)));
  if (parts.every((part) => part === 'never')) return 'never';
  return parts.includes('always') && !isOpen(a) && !isOpen(b) ? 'always' : 'sometimes';
}
