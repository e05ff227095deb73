import type { Release } from '../../catalog/releases';
import type { Deployed } from '../../deploy/deployed';
import { areTogether, mayMeet } from '../../deploy/environments/compare';
import type { Site } from '../../manifests/document';
import { textAt, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Snapshot } from '../../secrets/snapshot';
import type { Certainty } from '../../util/certainty';
import { cached, groupBy } from '../../util/collections';

export const reconcilerAnnotation = ['metadata', 'annotations', 'alpha.cnrm.cloud.google.com/reconciler'] as const;
export const deletionAnnotation = ['metadata', 'annotations', 'cnrm.cloud.google.com/deletion-policy'] as const;

/** What hands a resource to the direct controller. Without one, the Terraform controller has it in every release. */
interface OptIn {
  /** The first release that honours it. */
  readonly since: Release;
  readonly site: Site;
  /** As messages name it. */
  readonly way: string;
}

export function optInOf(resource: Resource, snapshot: Snapshot): OptIn | undefined {
  const isSecret = resource.kind === 'SecretManagerSecret';
  if (textAt(resource.value, ...reconcilerAnnotation) === 'direct') {
    const site = resource.siteOf(reconcilerAnnotation);
    return { since: isSecret ? '1.124.0' : '1.126.0', site, way: 'the `reconciler` annotation' };
  }
  if (isSecret && hasSpecLabels(resource)) {
    return { since: '1.131.0', site: resource.siteOf(['spec', 'labels'], 'key'), way: '`spec.labels`' };
  }
  const override = ['spec', 'experiments', 'controllerOverrides', `${resource.kind}.${resource.group}`];
  const context = contextOf(resource, snapshot);
  return context && textAt(context.value, ...override) === 'direct'
    ? { since: '1.135.0', site: context.siteOf(override), way: 'the ConfigConnectorContext of its namespace' }
    : undefined;
}

export const hasSpecLabels = ({ value }: Resource): boolean => valueAt(value, 'spec', 'labels') != null;

/** The release from which the direct controller runs the resource, if it ever does. */
export const directFrom = (resource: Resource, snapshot: Snapshot): Release | undefined =>
  optInOf(resource, snapshot)?.since;

export function runsDirect(resource: Resource, snapshot: Snapshot): Certainty {
  const since = directFrom(resource, snapshot);
  return since ? resource.runs(`>=${since}`) : 'never';
}

const contextsByNamespace = new WeakMap<Snapshot, Map<string | undefined, Deployed[]>>();

function contextOf(resource: Resource, snapshot: Snapshot): Deployed | undefined {
  const namespace = resource.appliedNamespace;
  const contexts = cached(contextsByNamespace, snapshot, () =>
    groupBy(
      snapshot
        .deployed(snapshot.sources.filesNaming((name) => name === 'ConfigConnectorContext'))
        .filter(({ kind, isInUse }) => kind === 'ConfigConnectorContext' && isInUse),
      (context) => context.appliedNamespace,
    ),
  ).get(namespace);
  return (
    contexts?.find((context) => areTogether(context.target, resource.target)) ??
    contexts?.find((context) => namespace && mayMeet(context.target, resource.target))
  );
}
