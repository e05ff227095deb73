import { areTogether } from '../../../deploy/environments/compare';
import {
  isMapping,
  isOpen,
  lacks,
  listAt,
  type Mapping,
  mayGrow,
  textAt,
  type Value,
  valueAt,
} from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isFilledInLater, omits, settingFix } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import type { Snapshot } from '../../../secrets/snapshot';
import { uniqueBy } from '../../../util/collections';
import { plainRegexp } from '../../../util/go/regexp';
import { namespacesOf, selects } from '../selectors';
import { asList, asMapping, fetchingKinds, outlineOf, pathIn, requestsOf, siteIn, specOf, storeKinds } from '../spec';
import { defaultReferenceOf, kindNamedBy, type StoreReference, storeReferenceOf, storesFor } from '../stores';

export const esoStoreReference: Rule = {
  id: 'eso-store-reference',
  summary: 'An ExternalSecret names no store, the wrong kind of store, or one that is closed to its namespace',
  severity: 'error',
  effect: 'fails',
  kinds: [...fetchingKinds, 'PushSecret'],
  resource(resource, report, snapshot) {
    if (resource.kind === 'PushSecret') return pushedTo(resource, snapshot).forEach(report);
    const { items, hasSourceRef } = outlineOf(resource);
    if (resource.partial || !items) return;
    const spec = specOf(resource);
    for (const reference of hasSourceRef ? referencesOf(spec) : [defaultReferenceOf(spec)]) {
      const problem = judge(resource, reference, snapshot);
      if (problem && !snapshot.validator.isInvalidAt(resource, ...pathIn(resource, ...reference.path))) report(problem);
    }
  },
};

function pushedTo(resource: Resource, snapshot: Snapshot): Problem[] {
  return listAt(resource.value, 'spec', 'secretStoreRefs').flatMap((reference, index) => {
    const name = textAt(reference, 'name');
    if (resource.partial || !name || kindNamedBy(reference) !== 'ClusterSecretStore') return [];
    const stores = storesFor(resource, 'ClusterSecretStore', name, snapshot);
    return closedStore(resource, ['secretStoreRefs', index], stores) ?? [];
  });
}

function referencesOf(spec: Mapping): StoreReference[] {
  const references = requestsOf(spec)
    .filter(({ item }) => lacks(item, 'sourceRef', 'generatorRef'))
    .map((request) => storeReferenceOf(spec, request));
  return uniqueBy(references, ({ path }) => path.join());
}

function judge(resource: Resource, { path, value }: StoreReference, snapshot: Snapshot): Problem | undefined {
  const { name } = asMapping(value);
  if (typeof name !== 'string' || !name) {
    if (!omits(resource, ...pathIn(resource, ...path, 'name'))) return undefined;
    return {
      site: siteIn(resource, path, 'key'),
      message: `${resource.title} names no store to fetch from, so it fails to sync.`,
      advice: 'Set `name` and `kind` under `secretStoreRef`.',
      severity: resource.document.form === 'helm' ? 'warning' : 'error',
    };
  }
  const kind = kindNamedBy(value);
  if (kind && !storeKinds.includes(kind) && !isFilledInLater(kind)) {
    return {
      site: siteIn(resource, [...path, 'kind']),
      message: `The operator takes any \`kind\` but \`ClusterSecretStore\` to mean a SecretStore, so ${resource.title} fails to sync unless there is one named \`${name}\`.`,
      advice: 'Write `SecretStore` or `ClusterSecretStore`.',
      severity: 'warning',
    };
  }
  const named = (of: string) => snapshot.graph.named(of, name).nodes;
  if (kind === 'ClusterSecretStore' && named(kind).length) {
    const restricts = named(kind).some(({ objects }) =>
      objects.some((store) => asMapping(store.value.spec).conditions),
    );
    return restricts ? closedStore(resource, path, storesFor(resource, kind, name, snapshot)) : undefined;
  }
  const other = kind === 'SecretStore' ? 'ClusterSecretStore' : 'SecretStore';
  if (!kind || !named(other).length || snapshot.graph.nameless(kind).length) return undefined;
  const [meant] = storesFor(resource, kind, name, snapshot).length ? [] : storesFor(resource, other, name, snapshot);
  if (!meant) return undefined;
  const kindPath = pathIn(resource, ...path, 'kind');
  return {
    site: resource.siteOf(kindPath),
    message:
      `${resource.title} asks for the ${kind} \`${name}\`${lacks(value, 'kind') ? ', as it gives no `kind`' : ''}. ` +
      `The repository has only a ${other} of that name for it, and there is no fallback, so it fails to sync.`,
    advice: `Set \`kind: ${other}\`.`,
    // The store that it asks for may come from elsewhere.
    severity: 'warning',
    related: [{ site: meant.siteOf(['kind']), message: `The ${other}.` }],
    fix: settingFix(resource, kindPath, other, `Points at the ${other} of this name.`),
  };
}

function closedStore(
  resource: Resource,
  path: StoreReference['path'],
  candidates: readonly Resource[],
): Problem | undefined {
  const reached =
    resource.kind === 'ClusterExternalSecret' ? namespacesOf(resource.value.spec) : [resource.appliedNamespace];
  const namespace = reached.find((each) => each && !candidates.some((store) => mayServe(store, each)));
  const [store] = candidates;
  if (!namespace || !store) return undefined;
  return {
    site: siteIn(resource, [...path, 'name']),
    message: `The \`conditions\` of ${store.title} leave out the namespace \`${namespace}\`, so ${resource.title} fails to sync.`,
    advice: 'Add the namespace to the conditions, or use another store.',
    severity: areTogether(store.target, resource.target) ? 'error' : 'warning',
    related: [{ site: store.siteOf(['spec', 'conditions'], 'key'), message: 'The conditions.' }],
  };
}

function mayServe({ value, partial }: Resource, namespace: string): boolean {
  const conditions = listAt(value, 'spec', 'conditions');
  const mayHold = (condition: Value, field: string, matches: (text: string) => boolean): boolean => {
    const entries = valueAt(condition, field);
    if (mayGrow(entries)) return true;
    return asList(entries).some((entry) => typeof entry !== 'string' || matches(entry));
  };
  const admits = (condition: Value): boolean =>
    !isMapping(condition) ||
    (!lacks(condition, 'namespaceSelector') && selects(condition.namespaceSelector, namespace) !== false) ||
    mayHold(condition, 'namespaces', (name) => name === namespace) ||
    mayHold(condition, 'namespaceRegexes', (pattern) => plainRegexp(pattern)?.test(namespace) ?? true);
  return partial || !conditions.length || isOpen(conditions) || conditions.some(admits);
}
