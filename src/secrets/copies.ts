import { type Mapping, mappingAt, type Value, valueAt } from '../manifests/value';
import { both, type Certainty } from '../util/certainty';
import { cached } from '../util/collections';
import { plainRegexp } from '../util/go/regexp';
import type { Writer } from './writer';

// Controllers that copy an annotated Secret to other namespaces, under the same name. The annotations are those in the
// README of emberstack/kubernetes-reflector, and of mittwald/kubernetes-replicator.

const reflector = 'reflector.v1.k8s.emberstack.com/';
const replicator = 'replicator.v1.mittwald.de/';
const configSyncer = 'kubed.appscode.com/sync';

const isAboutCopies = (key: string): boolean =>
  key.startsWith(reflector) || key.startsWith(replicator) || key === configSyncer;

const annotated = new WeakMap<Writer, Mapping>();

/** A resource's own annotations count too, since many operators hand them on. */
const annotationsOf = (writer: Writer): Mapping =>
  cached(annotated, writer, () =>
    Object.fromEntries(
      [valueAt(writer.resource.value.metadata, 'annotations'), writer.stated('annotations')]
        .flatMap((annotations) => Object.entries(mappingAt(annotations)))
        .filter(([key]) => isAboutCopies(key))
        // Old releases of Reflector read a Certificate's annotations, under this prefix.
        .map(([key, value]) => [key.replace('/secret-reflection', '/reflection'), value]),
    ),
  );

/** Whether its annotations speak of copies at all. */
export const isShared = (writer: Writer): boolean => Object.keys(annotationsOf(writer)).length > 0;

export const either = (...facts: readonly Certainty[]): Certainty =>
  facts.find((each) => each === 'always') ?? facts.find((each) => each === 'sometimes') ?? 'never';

function isOn(value: Value | undefined): Certainty {
  if (typeof value === 'object' && value !== null) return 'sometimes';
  return /^true$/i.test(String(value)) ? 'always' : 'never';
}

/** Names and regular expressions, with commas between them. */
function lists(list: Value | undefined, namespace: string): Certainty {
  if (list == null) return 'never';
  if (typeof list !== 'string') return 'sometimes';
  return either(
    ...list.split(',').map((entry): Certainty => {
      const pattern = plainRegexp(entry.trim(), 2);
      if (!pattern) return 'sometimes';
      return new RegExp(`^(?:${pattern.source})$`).test(namespace) ? 'always' : 'never';
    }),
  );
}

/** Whether a controller makes a copy of the Secret in a namespace. Labels of namespaces are not known. */
export function isCopiedTo(writer: Writer, namespace: string): Certainty {
  const annotations = annotationsOf(writer);
  const selects = (key: string): Certainty => (annotations[key] ? 'sometimes' : 'never');
  const admits = (name: string): Certainty => {
    const [list, selector] = [annotations[reflector + name], selects(`${reflector}${name}-selector`)];
    return !list && selector === 'never' ? 'always' : either(lists(list, namespace), selector);
  };
  const reflected = [
    isOn(annotations[`${reflector}reflection-allowed`]),
    isOn(annotations[`${reflector}reflection-auto-enabled`]),
    admits('reflection-allowed-namespaces'),
    admits('reflection-auto-namespaces'),
  ].reduce(both);
  return either(
    reflected,
    lists(annotations[`${replicator}replicate-to`], namespace),
    selects(`${replicator}replicate-to-matching`),
    annotations[configSyncer] === '' ? 'always' : selects(configSyncer),
  );
}

/** Annotations with which a controller puts keys into a Secret that Git holds. */
const filling =
  /^(?:reflector\.v1\.k8s\.emberstack\.com\/reflects|replicator\.v1\.mittwald\.de\/replicate-from|secret-generator\.v1\.mittwald\.de\/.*|kubernetes\.io\/service-account\.name)$/;

export const isFilledInCluster = (annotations: Value | undefined): boolean =>
  Object.keys(mappingAt(annotations)).some((key) => filling.test(key));
