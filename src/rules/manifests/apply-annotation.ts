import { mappingAt, Unknown } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { annotationBytes, annotationsSize } from '../../schema/metadata';
import { lastApplied } from '../../secrets/parts';
import type { Snapshot } from '../../secrets/snapshot';
import type { Reporter } from '../rule';

/** Client-side apply copies the whole object into an annotation, and annotations are limited in size. */
export function checkApplyAnnotation(resource: Resource, report: Reporter, snapshot: Snapshot): void {
  // JSON spells a character with six bytes at most.
  if ((resource.document.yaml?.text.length ?? 0) * 6 < annotationBytes) return;
  const { tool, serverSideApply } = resource.target.gitops;
  if (serverSideApply || (tool && tool !== 'kubectl' && tool !== 'argocd')) return;

  const { [lastApplied]: earlier, ...annotations } = mappingAt(resource.value, 'metadata', 'annotations');
  const copy = JSON.stringify(resource.value, (_key, value: unknown) =>
    value instanceof Unknown || value === earlier ? undefined : value,
  );
  const size = annotationsSize({ ...annotations, [lastApplied]: copy.replace(/[<>&]/g, '\\u0000') });
  if (size <= annotationBytes || snapshot.validator.isInvalidAt(resource)) return;
  report({
    site: resource.siteOf(['kind']),
    severity: tool === 'kubectl' || serverSideApply === false ? 'error' : 'warning',
    message: `Client-side apply copies ${resource.title} into an annotation. That takes about ${size} bytes, and the API server refuses more than ${annotationBytes}.`,
    advice: 'Use server-side apply, or split the object.',
  });
}
