import picomatch from 'picomatch';
import type { ClusterState } from '../deploy/cluster-state';
import type { Config } from '../deploy/config';
import type { Settings } from '../deploy/settings';
import { isList, type Mapping, textAt } from '../manifests/value';
import { cached, groupBy } from '../util/collections';
import { mayShareNamespace } from './names';
import type { Lookup } from './resolution';

/** The config's say on what exists in the cluster without a manifest here. */
export interface MadeElsewhere {
  readonly madeElsewhere?: readonly {
    /** These two are globs. */
    readonly name: string;
    readonly namespace?: string;
    readonly kind?: string;
    readonly keys?: readonly string[];
  }[];
}

/** What is known from outside the repository about a name. */
export interface Outside {
  readonly by: 'config' | 'cluster';
  readonly exists: boolean;
  /** All of its keys. Undefined when they are not known. */
  readonly keys?: readonly string[];
}

const matchers = new Map<string, (text: string) => boolean>();
const fits = (glob: string, text: string): boolean =>
  cached(matchers, glob, () => picomatch(glob, { dot: true }))(text);

/** Undefined when neither the config nor a live cluster has a say. The cluster's word on keys is the fresher. */
export function outsideOf(lookup: Lookup, { config, cluster }: Settings): Outside | undefined {
  const { kind, name, namespace } = lookup;
  if (typeof name !== 'string') return undefined;
  const live = cluster && inCluster(lookup, name, cluster);
  if (live?.exists) return live;
  const { madeElsewhere = [] }: Config & MadeElsewhere = config;
  const declared = madeElsewhere.find(
    (each) =>
      (each.kind ?? 'Secret') === kind &&
      fits(each.name, name) &&
      (!each.namespace || typeof namespace !== 'string' || fits(each.namespace, namespace)),
  );
  return declared ? { by: 'config', exists: true, keys: declared.keys } : live;
}

const indexes = new WeakMap<ClusterState, ReadonlyMap<string, readonly Mapping[]>>();

function inCluster({ kind, namespace }: Lookup, name: string, cluster: ClusterState): Outside | undefined {
  const byName = cached(indexes, cluster, () =>
    groupBy(
      [...cluster.secrets, ...cluster.objects],
      (object) => `${textAt(object, 'kind') ?? 'Secret'}/${textAt(object, 'metadata', 'name')}`,
    ),
  );
  const found = (byName.get(`${kind}/${name}`) ?? []).filter((object) =>
    mayShareNamespace(textAt(object, 'metadata', 'namespace'), namespace),
  );
  // No Secrets at all means that they may not be listed. Of other kinds, not every one is read.
  if (!found.length) return kind === 'Secret' && cluster.secrets.length ? { by: 'cluster', exists: false } : undefined;
  const lists = found.map(({ keys }) => keys);
  const keys = lists.every(isList) ? lists.flat().filter((key) => typeof key === 'string') : undefined;
  return { by: 'cluster', exists: true, keys };
}
