import { isOpen, mayGrow, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { isBlank } from '../../rules/fields';
import type { Snapshot } from '../../secrets/snapshot';
import { writersOf } from '../../secrets/writer';
import { holes, mayBecome } from '../../util/go/holes';
import { fetchedBy } from './behaviour/fetched';
import { keyAfter } from './rewrites';
import { asList, asMapping, isFetching, keepingLast, pathIn, specOf } from './spec';

/** The keys that the templates of a resource are given. */
export interface TemplateData {
  readonly names: ReadonlySet<string>;
  /** Whether a key is certainly not among them. */
  readonly isAbsent: (key: string) => boolean;
}

const unknown: TemplateData = { names: new Set(), isAbsent: () => false };

export const templateDataOf = keepingLast((resource, snapshot: Snapshot): TemplateData => {
  if (resource.partial) return unknown;
  return isFetching(resource) ? fetched(resource, snapshot) : pushed(resource, snapshot);
});

function fetched(resource: Resource, { settings }: Snapshot): TemplateData {
  const spec = specOf(resource);
  const names = new Set<string>();
  for (const item of asList(spec.data)) {
    const { secretKey } = asMapping(item);
    if (typeof secretKey !== 'string') return unknown;
    names.add(secretKey);
  }
  if (mayGrow(spec.data) || mayGrow(spec.dataFrom) || isOpen(spec)) return { ...unknown, names };
  if (isBlank(spec.dataFrom)) return names.size ? { names, isAbsent: (key) => !names.has(key) } : unknown;

  const [writer] = writersOf(resource);
  // An item with no `rewrite`, from a store that was not asked, may give any key.
  const givesAny = (item: typeof spec.data) => !asMapping(item).rewrite && !asMapping(item).sourceRef;
  if (!writer || (!settings.stores && asList(spec.dataFrom).some(givesAny))) return { ...unknown, names };
  const shapes: string[] = [];
  for (const { name, recipe } of fetchedBy(writer, spec, pathIn(resource)).entries ?? []) {
    if (name === undefined) shapes.push(recipe === undefined ? holes.text : keyAfter(recipe));
    else names.add(name);
  }
  return { names, isAbsent: (key) => !names.has(key) && !shapes.some((shape) => mayBecome(shape, key)) };
}

function pushed(resource: Resource, { graph }: Snapshot): TemplateData {
  const name = valueAt(resource.value, 'spec', 'selector', 'secret', 'name');
  const source = graph.resolve({ from: resource, kind: 'Secret', name, namespace: resource.appliedNamespace });
  if (name === undefined || source.status !== 'found') return unknown;
  return { names: new Set(source.writers.flatMap(({ keys }) => keys.names)), isAbsent: (key) => !source.mayHave(key) };
}
