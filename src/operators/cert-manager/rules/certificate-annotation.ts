import { isCertain } from '../../../deploy/deployed';
import { areTogether } from '../../../deploy/environments/compare';
import { listAt, mayGrow, valueAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';
import { type Writer, writersOf } from '../../../secrets/writer';

/** A writer is compared with this many others, which keeps a name that thousands share from taking long. */
const rivalsCompared = 8;

export const certificateAnnotation: Rule = {
  id: 'certificate-annotation',
  summary: 'An annotated Ingress or Gateway asks cert-manager for a Secret that something else writes too',
  severity: 'warning',
  effect: 'wrong',
  tree({ graph }, report, change) {
    // Only a new or changed writer can bring a clash.
    if (change && !change.plan().some(({ after }) => after?.kind === 'Secret')) return;
    const asking = graph.incidental().filter(({ operator }) => operator.id === 'cert-manager');
    for (const writer of asking.flatMap((each) => writersOf(each))) {
      const { resource, name, namespace } = writer;
      if (name === undefined || resource.partial) continue;
      const rivals = graph
        .resolve({ from: resource, kind: 'Secret', name, namespace })
        .nodes()
        .slice(0, rivalsCompared)
        .flatMap((node) => (node.namespace === namespace ? node.creators.slice(0, rivalsCompared) : []))
        .filter(({ resource: other }) => other.document !== resource.document && isCertain(other))
        .filter(({ resource: other }) => areTogether(other.target, resource.target));
      // cert-manager leaves alone a Certificate of that name which it did not make, and makes no other.
      if (rivals.some(({ resource: other }) => other.kind === 'Certificate' && other.name === name)) continue;
      for (const rival of rivals) {
        const outcome = outcomeOf(writer, rival);
        if (!outcome) continue;
        report({
          subject: resource,
          site: writer.nameSite,
          key: name,
          message: `The annotation on ${resource.title} has cert-manager write ${writer.title}, which is also written for ${rival.resource.title}. ${outcome}`,
          advice: 'Give it a Secret of its own, or remove the annotation and share one Certificate.',
          related: [{ site: rival.nameSite, message: `${rival.resource.title} names the same Secret.` }],
        });
        break;
      }
    }
  },
};

function outcomeOf(writer: Writer, rival: Writer): string | undefined {
  const { kind } = rival.resource;
  if (kind === 'Ingress' || kind === 'Gateway') {
    const [ours, theirs] = [hostsOf(writer), hostsOf(rival)];
    return ours && theirs && ours.some((host) => !theirs.includes(host))
      ? 'Only the one that comes first gets a Certificate, so the hosts of the other may be missing from it.'
      : undefined;
  }
  // A plain Secret mostly holds the place, or seeds the first certificate.
  return rival.conduct.applied || rival.conduct.writesOnce || kind.startsWith('kubernetes_')
    ? undefined
    : 'Each replaces the certificate of the other, or one of them stops renewing it.';
}

/** Undefined unless all are known. A Gateway has them on its listeners, which are not compared. */
function hostsOf({ body }: Writer): readonly unknown[] | undefined {
  const hosts = listAt(body, 'hosts');
  return hosts.length && !mayGrow(valueAt(body, 'hosts')) && !hosts.some(mayGrow) ? hosts : undefined;
}
