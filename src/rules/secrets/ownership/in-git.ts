import { hasHashedName } from '../../../deploy/deployed';
import type { Snapshot } from '../../../secrets/snapshot';
import type { Writer } from '../../../secrets/writer';

/** The plain manifests that may be of the same Secret as one that an operator writes, the likeliest first. */
export function manifestsOf({ resource, writtenName, namespace }: Writer, { graph }: Snapshot): Writer[] {
  // Most repositories have none, and this is asked for every resource.
  if (!graph.hasPlainSecrets) return [];
  const found = graph.resolve({ from: resource, kind: 'Secret', name: writtenName, namespace });
  return found
    .rivals()
    .flatMap(({ writers }) => writers.filter((each) => each.conduct.applied && !hasHashedName(each.resource)));
}
