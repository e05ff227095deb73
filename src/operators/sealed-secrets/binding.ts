import { lacks, type Path, textAt, Unknown, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';

export const annotationNamed = (name: string): string => `sealedsecrets.bitnami.com/${name}`;
export const ownAnnotations = ['metadata', 'annotations'] as const;
export const templateAnnotations = ['spec', 'template', 'metadata', 'annotations'] as const;

/** Widest first, which is how the controller settles two at once. */
export const wideScopes = ['cluster-wide', 'namespace-wide'] as const;
type SealingScope = (typeof wideScopes)[number] | 'strict';

/** What a value has to be sealed for, if it is to decrypt. A part that is undefined is not bound, or not known. */
export interface Binding {
  readonly scope: SealingScope;
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
}

/** Undefined when it is only known at deploy time. */
export function scopeIn(root: Value, annotations: Path): SealingScope | undefined {
  for (const scope of wideScopes) {
    const path = [...annotations, annotationNamed(scope)];
    const value = valueAt(root, ...path);
    if (value === 'true') return scope;
    if (value instanceof Unknown || (value === undefined && !lacks(root, ...path))) return undefined;
  }
  return 'strict';
}

const bind = (scope: SealingScope, namespace: string | undefined, name: string | undefined): Binding => ({
  scope,
  namespace: scope === 'cluster-wide' ? undefined : namespace,
  name: scope === 'strict' ? name : undefined,
});

export function bindingOf({ value, appliedNamespace, name }: Resource): Binding | undefined {
  const scope = scopeIn(value, ownAnnotations);
  return scope && bind(scope, appliedNamespace, name);
}

/** The name and namespace in one `metadata` of the file. kubeseal writes there what it sealed for. */
export const bindingStatedIn = ({ document }: Resource, scope: SealingScope, ...metadata: Path): Binding =>
  bind(
    scope,
    textAt(document.value, ...metadata, 'namespace') || undefined,
    textAt(document.value, ...metadata, 'name') || undefined,
  );

export type BindingPart = keyof Binding;

/** The first part in which two bindings certainly differ. */
export const differenceOf = (a: Binding, b: Binding): BindingPart | undefined =>
  (['scope', 'name', 'namespace'] as const).find((part) => a[part] && b[part] && a[part] !== b[part]);
