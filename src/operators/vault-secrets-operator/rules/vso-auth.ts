import { isOpen, lacks, listAt, textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, omits } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import type { Snapshot } from '../../../secrets/snapshot';

/** For each method, the fields that its block needs. */
const required = new Map([
  ['kubernetes', ['role', 'serviceAccount']],
  ['jwt', ['role']],
  ['appRole', ['roleId']],
  ['aws', ['role']],
  ['gcp', ['role', 'workloadIdentityServiceAccount']],
]);

export const vsoAuth: Rule = {
  id: 'vso-auth',
  summary: 'A VaultAuth is incomplete, or is closed to the namespace that refers to it',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    const problem = resource.kind === 'VaultAuth' ? incompleteAuth(resource, snapshot) : closedAuth(resource, snapshot);
    if (problem) report(problem);
  },
};

function incompleteAuth(auth: Resource, snapshot: Snapshot): Problem | undefined {
  // A VaultAuthGlobal may supply any of the fields.
  if (!lacks(auth.value, 'spec', 'vaultAuthGlobalRef')) return undefined;
  const method = textAt(auth.value, 'spec', 'method') ?? '';
  const needed = [['method'], ...(required.get(method) ?? []).map((field) => [method, field])];
  const absent = needed.find((path) => omits(auth, 'spec', ...path));
  if (!absent || snapshot.validator.isInvalidAt(auth, 'spec')) return undefined;
  return {
    site: auth.siteOf(['spec', ...absent]),
    message: `${auth.title} has no \`${absent.join('.')}\`, so it cannot log in to Vault and nothing syncs through it.`,
    advice: 'Set the field, or take it from a VaultAuthGlobal with `vaultAuthGlobalRef`.',
  };
}

function closedAuth(resource: Resource, snapshot: Snapshot): Problem | undefined {
  const reference = textAt(resource.value, 'spec', 'vaultAuthRef');
  const namespace = resource.appliedNamespace;
  if (!namespace || !reference?.includes('/') || reference.startsWith(`${namespace}/`)) return undefined;
  const [elsewhere, name] = reference.split('/');
  const found = snapshot.graph.resolve({ from: resource, kind: 'VaultAuth', name, namespace: elsewhere });
  const candidates = found.nodes().flatMap((node) => (node.namespace === elsewhere ? node.objects : []));
  const [auth] = candidates;
  if (!auth || candidates.some((each) => mayAllow(each, namespace))) return undefined;
  return {
    site: resource.siteOf(['spec', 'vaultAuthRef']),
    message: `The \`allowedNamespaces\` of ${auth.title} leave out \`${namespace}\`, so ${resource.title} fails to sync.`,
    advice: 'List the namespace there, or use a VaultAuth in this namespace.',
    // The one named `default` in the operator's own namespace is open to all.
    severity: auth.name === 'default' ? 'warning' : 'error',
    related: [{ site: auth.siteOf(['spec', 'allowedNamespaces'], 'key'), message: 'The VaultAuth.' }],
  };
}

function mayAllow({ value, partial }: Resource, namespace: string): boolean {
  const path = ['spec', 'allowedNamespaces'];
  if (partial || isBlank(value, ...path)) return partial;
  const allowed = listAt(value, ...path);
  if (!allowed.length || isOpen(valueAt(value, ...path))) return true;
  return allowed.some(
    (each) => typeof each !== 'string' || each === namespace || (each === '*' && allowed.length === 1),
  );
}
