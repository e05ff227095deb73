import { writersOf, type Writer } from '../../secrets/writer';
import { fieldName, isMapping, lacks, valueAt } from '../../manifests/value';
import type { Rule } from '../rule';
import { releaseNotesOf } from '../upgrades/notes';
import { isPatch } from '../../deploy/deployed';

/** Keys that only mean something on a Secret, so on any other object they were meant for one. */
export const meantForSecret = {
  labels:
    /^(?:argocd\.argoproj\.io\/secret-type|(?:k8s\.enterprisedb|cnpg)\.io\/reload|jenkins\.io\/credentials-type|kargo\.akuity\.io\/cred-type)$/,
  annotations:
    /^(?:reflector\.v1\.k8s\.emberstack\.com\/|replicator\.v1\.mittwald\.de\/|kubed\.appscode\.com\/sync$|reloader\.stakater\.com\/match$|tekton\.dev\/(?:git|docker)-)/,
};
const parts = [
  ['labels', 'copiesLabels'],
  ['annotations', 'copiesAnnotations'],
] as const;

/** Whether the resource may put a label or annotation on its Secret: as a field, or in a template that prints some. */
export function mayState(secret: Writer, part: string, key: string): boolean {
  const { output, resource } = secret;
  if (output.metadata === undefined) return false;
  return (
    !lacks(resource.value, ...secret.pathOf(output.metadata), part, key) ||
    JSON.stringify(resource.value.spec ?? '').includes(`${key}:`)
  );
}

export const metadataNotCopied: Rule = {
  id: 'metadata-not-copied',
  summary: 'A label or annotation that only works on a Secret is on the resource, and never reaches the Secret',
  severity: 'warning',
  effect: 'wrong',
  resource(resource, report) {
    const { metadata } = resource.value;
    if (!isMapping(metadata) || (!metadata.labels && !metadata.annotations) || isPatch(resource)) return;
    for (const [part, copies] of parts) {
      const own = metadata[part];
      if (!isMapping(own)) continue;
      for (const key in own) {
        if (!meantForSecret[part].test(key)) continue;
        const secrets = writersOf(resource);
        const [first] = secrets;
        const mayArrive = secrets.some(
          (secret) =>
            secret.conduct.undecided ||
            secret.certainly(secret.conduct[copies]) !== 'never' ||
            mayState(secret, part, key),
        );
        if (!first || mayArrive) continue;
        const target = first.output.metadata && [...first.pathOf(first.output.metadata), part];
        const site = resource.siteOf(['metadata', part, key], 'key');
        const canCopy =
          target && secrets.length === 1 && valueAt(site.document.value, 'metadata', part, key) !== undefined;
        report({
          site,
          message: `\`${key}\` only works on a Secret, but ${resource.title} does not pass its own ${part} on to ${first.title}.`,
          advice: target
            ? `Put it under \`${fieldName(target)}\`.`
            : releaseNotesOf(resource.operator).remedies?.[part],
          fix: canCopy
            ? {
                safety: 'review',
                description: `Puts \`${key}\` on the Secret, where it starts to take effect.`,
                edits: [{ op: 'copy', site, to: [...target, key] }],
              }
            : undefined,
        });
      }
    }
  },
};
