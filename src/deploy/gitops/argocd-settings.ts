import coerce from 'semver/functions/coerce';
import { holds, type Release } from '../../catalog/releases';
import { type Field, firstSet } from '../../manifests/field';
import { Unknown } from '../../manifests/value';
import { groupBy, unique } from '../../util/collections';
import type { ClusterState } from '../cluster-state';
import { configMapsNamed } from '../config-maps';
import { closest, type Located } from '../environments/closest';
import type { Location } from '../environments/location';
import { sideFolderOf } from '../environments/side-folders';
import { valueIn } from '../installs/chart-values';
import { liveInstalls, liveObjects } from '../installs/cluster';
import { installsOf } from '../installs/installs';
import { inOrder, versionInTag } from '../installs/versions';
import type { Repository } from '../repository';
import type { GitOps } from './gitops';
import { argoCd } from './tools';

const methodKey = 'application.resourceTrackingMethod';
const labelKey = 'application.instanceLabelKey';
export const defaultLabelKey = 'app.kubernetes.io/instance';
/** The key that Argo CD's community chart sets. */
export const chartLabelKey = 'argocd.argoproj.io/instance';
const methods = ['label', 'annotation', 'annotation+label'] as const;

/** What one place says about an installation of Argo CD. */
interface ArgoFact extends Located {
  readonly releases?: readonly Release[];
  readonly method?: Field;
  readonly label?: Field;
  /** The label key that holds when none is set. */
  readonly defaultLabel?: string;
  /** For an ArgoCD object, which may be one of several and manages the Applications in its namespace. */
  readonly namespace?: string;
  /** The version, where the default method is read from. */
  readonly version?: Field;
}

export function argoFacts(repository: Repository): ArgoFact[] {
  const installs = installsOf(repository, argoCd)
    .filter(({ crds }) => crds !== 'only')
    .map(({ location, confinedTo, releases, values, version }): ArgoFact => {
      const setting = (key: string) =>
        values &&
        [
          ['configs', 'cm', key],
          ['configs', 'cm', ...key.split('.')],
          ['server', 'config', key],
        ]
          .map((path) => valueIn(values, path))
          .find((field) => field?.isSet);
      // Values that cannot be read may set anything.
      const unreadable = values?.find(({ value }) => value instanceof Unknown);
      return {
        location,
        confinedTo,
        releases,
        version,
        method: setting(methodKey) ?? unreadable,
        label: setting(labelKey),
        defaultLabel: values ? chartLabelKey : undefined,
      };
    });
  const configMaps = [
    ...groupBy(configMapsNamed(repository, 'argocd-cm'), ({ location }) => location.unit).values(),
  ].map((together): ArgoFact => {
    const [{ location }] = together;
    const data = new Map(together.flatMap((each) => [...each.data]));
    return {
      location,
      confinedTo: sideFolderOf(`${location.directory}/`),
      method: data.get(methodKey),
      label: data.get(labelKey),
    };
  });
  const objects = repository
    .manifests(['ArgoCD'], () => true)
    .map(({ manifest, field, location }): ArgoFact => {
      const spec = field.at('spec');
      const release = versionInTag(spec.at('version').text ?? '');
      return {
        location,
        confinedTo: sideFolderOf(manifest.file),
        namespace: manifest.namespace ?? location.route[0]?.namespace,
        releases: release ? [release] : undefined,
        version: spec.at('version'),
        method: firstSet(spec.at('extraConfig', methodKey), spec.at('resourceTrackingMethod')),
        label: firstSet(spec.at('extraConfig', labelKey), spec.at('applicationInstanceLabelKey')),
      };
    });
  return [...installs, ...configMaps, ...objects];
}

type Tracking = Pick<GitOps, 'version' | 'trackingMethod' | 'instanceLabelKey' | 'sites'>;

/** What the repository says of the Argo CD that runs at `home` and manages Applications in these namespaces. */
export function trackingAt(
  facts: readonly ArgoFact[],
  home: Location,
  namespaces: readonly string[],
): Tracking & { readonly isStated: boolean; readonly releases: readonly Release[] } {
  const possible = facts.filter((fact) => !fact.namespace || namespaces.every((each) => each === fact.namespace));
  const those = (test: (fact: ArgoFact) => unknown) => closest(possible.filter(test), home);
  const versioned = those(({ releases }) => releases?.length);
  const releases = inOrder(versioned.flatMap((fact) => fact.releases ?? []));
  const stated = those(({ method }) => method?.isSet);
  const labels = those(({ label }) => label?.isSet).map(({ label }) => label?.text);
  const isInstalled = those(() => true).length > 0;
  const labelByDefault = isInstalled
    ? (those((fact) => fact.defaultLabel)[0]?.defaultLabel ?? defaultLabelKey)
    : undefined;
  const method = only(stated.map((fact) => fact.method?.text));
  const site = (stated[0]?.method ?? versioned[0]?.version)?.site;
  return {
    releases,
    isStated: stated.length > 0,
    version: defaultMethodOf(releases) && releases[0],
    trackingMethod: methods.find((each) => each === method),
    instanceLabelKey: labels.length ? only(labels) : labelByDefault,
    sites: site && { tracking: site },
  };
}

/** What the cluster says of its Argo CD. */
export function liveTracking(cluster: ClusterState | undefined): Tracking | undefined {
  const releases = inOrder(liveInstalls(cluster, argoCd).flatMap((each) => each.releases));
  const settings = liveObjects(cluster).filter((object) => object.at('metadata', 'name').text === 'argocd-cm');
  if (!releases.length && !settings.length) return undefined;
  const setting = (key: string, fallback?: string) =>
    only(settings.map((each) => each.at('data', key).text ?? fallback));
  const method = setting(methodKey, defaultMethodOf(releases));
  return {
    version: only(releases),
    trackingMethod: methods.find((each) => each === method),
    instanceLabelKey: setting(labelKey, defaultLabelKey),
  };
}

/** The method of these versions when none is set, if they agree. */
export function defaultMethodOf(versions: readonly string[]): GitOps['trackingMethod'] {
  const releases = versions.flatMap((version) => coerce(version)?.version ?? []);
  const isNew = releases.length ? holds(releases, '>=3.0.0') : 'sometimes';
  if (isNew === 'sometimes') return undefined;
  return isNew === 'always' ? 'annotation' : 'label';
}

export const only = <T>(items: readonly T[]): T | undefined => (unique(items).length === 1 ? items[0] : undefined);
