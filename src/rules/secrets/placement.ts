import { cached } from '../../util/collections';
import type { Deployment } from '../../releases/pin';
import { environmentFoldersIn, stagesIn } from '../../deploy/environments/names';
import { Unknown, valueAt } from '../../manifests/value';
import type { Deployed } from '../../releases/resource';
import { sharedFolders } from '../../tree/paths';

const sameUnit = 2000;
const sameCluster = 1000;

const environments = new WeakMap<Deployment, readonly string[]>();

/** What a unit's name says of the environment that it is for: its stage, and its folder among clusters or overlays. */
const environmentOf = (deployment: Deployment): readonly string[] =>
  cached(environments, deployment, ({ unit }) => {
    const [directory = unit] = unit.split(' ');
    const folders = environmentFoldersIn(directory);
    const folderAmong = (clusters: boolean) =>
      folders.find(({ list }) => list.endsWith('clusters/') === clusters)?.name;
    const overlay = /(?:^|\/)overlays\/([^/]+)/.exec(directory)?.[1];
    return [stagesIn(unit).sort().join(), folderAmong(true) ?? '', folderAmong(false) ?? '', overlay ?? ''];
  });

/**
 * How likely two manifests are to land in one cluster, as a rank. It is 0 when they are for different environments.
 * Where nothing tells, it grows with the directories that they share.
 */
export function closeness({ deployment: a }: Deployed, { deployment: b }: Deployed): number {
  if (a.unit === b.unit) return a.cluster === b.cluster ? sameUnit : 0;
  if (a.cluster !== undefined && a.cluster === b.cluster) return sameCluster;
  const there = environmentOf(b);
  if (environmentOf(a).some((sign, index) => sign && there[index] && sign !== there[index])) return 0;
  return 1 + sharedFolders(`${a.unit}/`, `${b.unit}/`);
}

/** Each has a cluster, and nothing shows that it is the same one. */
export const seemApart = ({ deployment: a }: Deployed, { deployment: b }: Deployed): boolean =>
  a.cluster !== undefined && b.cluster !== undefined && a.cluster !== b.cluster;

export const landTogether = (a: Deployed, b: Deployed): boolean => closeness(a, b) >= sameCluster;

const appsFolderOf = ({ deployment }: Deployed): string | undefined =>
  /^((?:.*\/)?(?:apps|applications|services|workloads))\/[^/]+$/.exec(deployment.unit)?.[1];

/** Each is a folder in one list of applications, and neither is named for an environment. */
export const areNeighbouringApps = (a: Deployed, b: Deployed): boolean =>
  appsFolderOf(a) !== undefined &&
  appsFolderOf(a) === appsFolderOf(b) &&
  [a, b].every(({ deployment }) => environmentOf(deployment).every((sign) => !sign));

export const appliedTogether = (a: Deployed, b: Deployed): boolean => closeness(a, b) === sameUnit;

/** A manifest's namespace, or the expression that gives it. Undefined when it is left to whoever applies it. */
export function namespaceOf(manifest: Deployed): string | Unknown | undefined {
  if (manifest.namespace) return manifest.namespace;
  const written = valueAt(manifest.value.metadata, 'namespace');
  return written instanceof Unknown && !written.text.includes('.Release.Namespace')
    ? written
    : manifest.appliedNamespace;
}
