import { mapScalars } from '../rewrite';
import { listAt, mappingAt, type Path, Unknown, type Value } from '../value';
import { changed, isBuiltIn, type Item, withField } from './item';
import type { Transformer } from './step';

const isTransformed = ({ document }: Item): boolean => document.form !== 'embedded';
const keepsName = ({ kind }: Item): boolean => ['Namespace', 'CustomResourceDefinition', 'APIService'].includes(kind);

/** Kustomize cannot tell that a custom resource is cluster-scoped, so those get the namespace too. */
export const namespace: Transformer = (items, { kustomization: { fields, siteOf } }) => {
  const value = fields.namespace;
  if (!value) return items;
  const site = siteOf(['namespace']);
  return items.map((item) =>
    isTransformed(item) && !keepsName(item) ? withField(item, ['metadata', 'namespace'], value, site) : item,
  );
};

export const affixes: Transformer = (items, { kustomization: { fields, siteOf } }) => {
  const [prefix, suffix] = [fields.namePrefix ?? '', fields.nameSuffix ?? ''];
  if (!prefix && !suffix) return items;
  const renamed = (name: string): Value =>
    typeof prefix === 'object' || typeof suffix === 'object'
      ? new Unknown('kustomize', name)
      : `${prefix}${name}${suffix}`;
  const secrets = new Set(items.filter((item) => item.kind === 'Secret').map(({ name }) => name));

  return items.map((item) => {
    const { name } = item;
    if (name === undefined || !isTransformed(item) || keepsName(item)) return item;
    const referring = secrets.size && isBuiltIn(item);
    const value = referring
      ? mapScalars(item.value, (each, path) =>
          typeof each === 'string' && secrets.has(each) && refersToSecret(path) ? renamed(each) : each,
        )
      : item.value;
    const result = withField(
      changed(item, mappingAt(value), []),
      ['metadata', 'name'],
      renamed(name),
      siteOf([prefix ? 'namePrefix' : 'nameSuffix']),
    );
    // A name that was bad already is reported in the Kustomize base, not here.
    return /^[a-z\d.-]*$/.test(name) ? result : { ...result, trace: item.trace };
  });
};

/** Kustomize carries a Secret's new name into the built-in kinds that refer to it. */
const refersToSecret = (path: Path): boolean =>
  /\.(?:secretName|(?:secretKeyRef|secretRef|secret|(?:imagePullSecrets|secrets)\.\d+)\.name)$/.test(path.join('.'));

export const labelsAndAnnotations: Transformer = (items, { kustomization: { fields, siteOf } }) => {
  const maps: [field: string, from: Path][] = [
    ...listAt(fields, 'labels').map((_, index): [string, Path] => ['labels', ['labels', index, 'pairs']]),
    ['labels', ['commonLabels']],
    ['annotations', ['commonAnnotations']],
  ];
  const pairs = maps.flatMap(([field, from]) =>
    Object.entries(mappingAt(fields, ...from)).map(([key, value]) => ({
      path: ['metadata', field, key],
      value: typeof value === 'number' || typeof value === 'boolean' ? String(value) : (value ?? ''),
      site: siteOf([...from, key]),
    })),
  );
  if (!pairs.length) return items;
  return items.map((item) =>
    isTransformed(item)
      ? pairs.reduce((each, { path, value, site }) => withField(each, path, value, site), item)
      : item,
  );
};
