import { cached } from '../../collections';
import type { Deployment } from '../../context/deployment';
import { environmentFoldersIn, stagesIn } from '../../context/environments/names';
import { isRetired, sideFolderOf } from '../../context/environments/side-folders';
import { kustomizationFile } from '../../manifests/kustomize/kustomization';
import { textAt, Unknown, valueAt } from '../../manifests/value';
import type { Deployed } from '../../resource';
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

/** The options that an annotation of Argo CD lists. */
export const optionsIn = (annotation: string | undefined): string[] =>
  annotation?.split(',').map((option) => option.trim()) ?? [];

export const syncOptions = 'argocd.argoproj.io/sync-options';

/** Whether the deployment tool deletes the object once it is gone from Git. */
export function pruning({ value, deployment: { gitops } }: Deployed): 'automatic' | 'manual' | 'never' {
  const annotation = (key: string) => textAt(value, 'metadata', 'annotations', key);
  const options = optionsIn(annotation(syncOptions));
  const fluxPrune = 'kustomize.toolkit.fluxcd.io/prune';
  const isGuarded =
    gitops.tool === 'argocd'
      ? options.includes('Prune=false')
      : (!gitops.tool && options.includes('Prune=false')) ||
        annotation('helm.sh/resource-policy') === 'keep' ||
        (annotation(fluxPrune) ?? textAt(value, 'metadata', 'labels', fluxPrune)) === 'disabled';
  if (isGuarded) return 'never';
  const waits =
    gitops.prune === false || (gitops.tool === 'kubectl' && !gitops.prune) || options.includes('Prune=confirm');
  return waits ? 'manual' : 'automatic';
}

/** A patch, or a file that nothing applies. A base that awaits its overlay is partial too, but it is an object. */
export const isPatch = ({ partial, build }: Deployed): boolean => partial && !build;

/** A Secret from Kustomize's generator, whose name changes with its content. */
export const hasHashedName = ({ document }: Deployed): boolean =>
  document.conditional === true && kustomizationFile.test(document.file.path);

/** It is in a folder of examples, tests or archives. */
export const isAside = ({ file }: Deployed): boolean => isRetired(file) || sideFolderOf(file) !== undefined;

/** It is applied, and as it stands. */
export const isCertain = ({ partial, document }: Deployed): boolean =>
  !partial && !document.conditional && !document.speculative;
