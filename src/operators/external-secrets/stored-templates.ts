import { configMapsNamed } from '../../deploy/config-maps';
import { areTogether, compare } from '../../deploy/environments/compare';
import { lacks, listAt, type Path, textAt, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Snapshot } from '../../secrets/snapshot';

/** One item of a `templateFrom` that names a ConfigMap or Secret which the repository applies with the resource. */
interface StoredTemplate {
  /** From the `templateFrom` entry. */
  readonly path: Path;
  readonly kind: string;
  readonly key: string;
  /** Null when the object certainly lacks the key, and undefined when its value is not known. */
  readonly text: string | null | undefined;
  /** It prints a YAML mapping of keys and values. */
  readonly isMapping: boolean;
}

const holders = [
  ['configMap', 'ConfigMap'],
  ['secret', 'Secret'],
] as const;

export function storedTemplates(resource: Resource, source: Value, snapshot: Snapshot): StoredTemplate[] {
  return holders.flatMap(([field, kind]) => {
    const name = textAt(source, field, 'name');
    const textUnder = name && resource.kind === 'ExternalSecret' && contentOf(resource, kind, name, snapshot);
    if (!textUnder) return [];
    return listAt(source, field, 'items').flatMap((item, index) => {
      const [key, scope] = [textAt(item, 'key'), valueAt(item, 'templateAs') ?? 'Values'];
      if (key === undefined || typeof scope !== 'string') return [];
      return { path: [field, 'items', index, 'key'], kind, key, text: textUnder(key), isMapping: scope !== 'Values' };
    });
  });
}

/** Undefined unless one object alone can be meant, with nothing that patches it. */
function contentOf(resource: Resource, kind: string, name: string, { targets, sources }: Snapshot) {
  const [only, ...others] = configMapsNamed(targets.repository, name).filter(
    ({ location }) => compare(location, resource.target) !== 'apart',
  );
  if (!only || others.length || !areTogether(only.location, resource.target)) return undefined;
  const site = only.data.values().next().value?.site;
  const object = site && 'document' in site ? site.document.value : undefined;
  const isWrittenOut = /^(?:ConfigMap|Secret)$/.test(textAt(object, 'kind') ?? '');
  if (isWrittenOut) {
    const namespace = valueAt(object, 'metadata', 'namespace');
    const isElsewhere = namespace != null && resource.namespace !== undefined && namespace !== resource.namespace;
    if (textAt(object, 'kind') !== kind || isElsewhere) return undefined;
  }
  return (key: string): string | null | undefined => {
    const path = only.files.get(key);
    const text = path === undefined ? textAt(only.data.get(key)?.value) : sources.file(path)?.text;
    const isAbsent = isWrittenOut && ['data', 'stringData'].every((field) => lacks(object, field, key));
    return isAbsent ? null : text;
  };
}
