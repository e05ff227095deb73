import { valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { generatorIndexIn } from './generators';
import { syncBlockOf } from './refresh';
import { specOf } from './spec';

/** Whether an edit makes the operator run a generator again whose value is meant to last. */
export function drawsAgainOnEdit(resource: Resource): boolean {
  const spec = specOf(resource);
  if (generatorIndexIn(spec) < 0 || valueAt(spec, 'target', 'immutable') === true) return false;
  const block = syncBlockOf(resource);
  return !block || (block.releases !== undefined && resource.runs(block.releases) === 'never');
}

/**
 * Whether a new `apiVersion` alone counts as an edit. A client-side apply records the manifest in an annotation, and
 * the operator hashes the annotations. The ExternalSecrets that a ClusterExternalSecret makes do not get that one.
 */
export function noticesNewVersion({ kind, target }: Resource): boolean {
  const { tool, serverSideApply } = target.gitops;
  return kind === 'ExternalSecret' && !serverSideApply && (!tool || ['kubectl', 'applyset', 'argocd'].includes(tool));
}
