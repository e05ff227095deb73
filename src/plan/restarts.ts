import { type Deployed, hasHashedName } from '../deploy/deployed';
import { entriesOf, isList, isMapping, type Mapping, mappingAt, textAt, type Value } from '../manifests/value';
import type { GraphNode } from '../secrets/node';
import type { Reader } from '../secrets/readers';
import { cached } from '../util/collections';
import { plainRegexp } from '../util/go/regexp';
import { metadataOf } from './remarks';
import type { SecretReader } from './shapes';

export type Restart = Pick<SecretReader, 'effect' | 'restartedBy'>;

/** Each run starts new pods. */
const runsAnew = new Set(['Job', 'CronJob', 'CronWorkflow', 'WorkflowTemplate', 'Task', 'Pipeline']);

/** What becomes of a reader when the value that it reads changes. */
export function restartOf({ from, via }: Reader, node: GraphNode | undefined, after: 'edit' | 'rotation'): Restart {
  const by = node && restarterOf(from, node, via, after);
  if (runsAnew.has(from.kind)) return { effect: 'next-run', restartedBy: null };
  if (by) return { effect: 'restarts', restartedBy: by };
  if (via === 'env' || via === 'envFrom' || via === 'subPath') return { effect: 'stale', restartedBy: null };
  return { effect: via === 'volume' ? 'refreshed' : null, restartedBy: null };
}

function restarterOf(workload: Deployed, node: GraphNode, via: Reader['via'], after: 'edit' | 'rotation') {
  const own = node.writers.find((writer) => writer.output.restarts?.(workload, writer, after));
  if (own) return own.resource.operator.title;
  const isInPod = ['env', 'envFrom', 'volume', 'subPath'].includes(via);
  if (isInPod && hasHashedName(node.objects[0])) return 'its new hashed name';
  return isReloaded(workload, node, isInPod) ? 'Reloader' : undefined;
}

const prefix = 'reloader.stakater.com/';
const switches = [`${prefix}auto`, `secret.${prefix}auto`, `secret.${prefix}reload`, `${prefix}search`];
const hasSwitch = (annotations: Mapping): boolean => switches.some((key) => key in annotations);

/** Chart values hold the annotations wherever the chart wants them. */
function annotationsWithin(value: Value | undefined): Mapping | undefined {
  if (isMapping(value) && hasSwitch(value)) return value;
  if (!isMapping(value) && !isList(value)) return undefined;
  for (const [, child] of entriesOf(value)) {
    const found = annotationsWithin(child);
    if (found) return found;
  }
  return undefined;
}

const settings = new WeakMap<Deployed, Mapping>();

/** The workload's own annotations win over those of its pods. */
const reloaderSettingsOf = (workload: Deployed): Mapping =>
  cached(settings, workload, ({ value }) => {
    const own = mappingAt(value, 'metadata', 'annotations');
    return hasSwitch(own) ? own : { ...annotationsWithin(value), ...own };
  });

/** `ShouldReload` in stakater/Reloader, pkg/common. Whether Reloader is installed is not checked. */
function isReloaded(workload: Deployed, { name, writers }: GraphNode, isInPod: boolean): boolean {
  const annotations = reloaderSettingsOf(workload);
  const listIn = (key: string) =>
    textAt(annotations, key)
      ?.split(',')
      .map((each) => each.trim()) ?? [];
  const isOn = (key: string) => annotations[key] === true || /^(?:true|t|1)$/i.test(textAt(annotations, key) ?? '');
  const marked = (annotation: string) =>
    writers.some((writer) => metadataOf(writer, 'annotations')[prefix + annotation] === 'true');
  if (marked('ignore') || listIn(`secrets.exclude.${prefix}reload`).includes(name)) return false;
  if (listIn(`secret.${prefix}reload`).some((each) => each === name || plainRegexp(`^${each}$`, 2)?.test(name)))
    return true;
  // A chart passes the name on to its pods in a way that is not seen here.
  const isUsed = isInPod || workload.kind === 'HelmRelease' || workload.kind === '';
  return (
    isUsed && (isOn(`${prefix}auto`) || isOn(`secret.${prefix}auto`) || (isOn(`${prefix}search`) && marked('match')))
  );
}
