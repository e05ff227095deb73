import coerce from 'semver/functions/coerce';
import type { Manifest } from '../../manifests/manifest';
import { cached, lazy, unique } from '../../util/collections';
import type { ClusterState } from '../cluster-state';
import type { GitOpsConfig } from '../config';
import { closest } from '../environments/closest';
import type { Location } from '../environments/location';
import { liveInstalls } from '../installs/cluster';
import { installsOf } from '../installs/installs';
import type { Repository } from '../repository';
import { gitOpsOf } from './applier';
import { argoFacts, defaultMethodOf, liveTracking, only, trackingAt } from './argocd-settings';
import type { Commands } from './commands';
import type { GitOps } from './gitops';
import { kustomizeController } from './tools';

/** Tells how what is at a location is applied: by the config, then the repository, then the cluster. */
export function gitOpsReader(repository: Repository, commands: Commands, cluster: ClusterState | undefined) {
  const { appliers } = repository;
  const facts = lazy(() => argoFacts(repository));
  const live = lazy(() => liveTracking(cluster));
  const controllers = lazy(() => installsOf(repository, kustomizeController));
  const argoApplications = lazy(() => appliers.filter(({ gitops }) => gitops.tool === 'argocd'));
  const applications = lazy(() => new Set(argoApplications().flatMap(({ name }) => name.text ?? [])));
  const namespaces = lazy(() => unique(argoApplications().flatMap(({ manifest }) => manifest.namespace ?? [])));
  const trackings = new Map<Location, ReturnType<typeof trackingAt>>();

  /** For what nothing here is seen to apply: the one tool that the repository or the cluster is seen to run. */
  const soleTool = lazy((): GitOps['tool'] => {
    const isTemplated = appliers.some(({ source }) => source?.at('path').isSet && !source.at('path').text);
    const argo = isTemplated || facts().some(({ confinedTo }) => !confinedTo) || live() !== undefined;
    const flux = controllers().length > 0 || liveInstalls(cluster, kustomizeController).length > 0;
    if (argo === flux) return undefined;
    return argo ? 'argocd' : 'flux';
  });

  function applying(location: Location, { document, file }: Manifest): GitOps {
    const [applier] = location.route;
    if (applier) return gitOpsOf(applier);
    if (document.form === 'terraform') return { tool: 'terraform' };
    const command = commands.applying(location, file);
    // A plain `kubectl apply` often only starts the GitOps tool, which then takes over.
    return command && (command.prune || !soleTool()) ? command : { tool: soleTool() };
  }

  function argoSettings(location: Location, configured: GitOpsConfig): GitOps {
    const [application] = location.route;
    const written = cached(trackings, location.home ?? location, (home) =>
      trackingAt(facts(), home, application ? [application.manifest.namespace ?? []].flat() : namespaces()),
    );
    const version = configured.version ?? written.version ?? live()?.version;
    const releases = configured.version ? [configured.version] : written.releases;
    return {
      sites: written.sites,
      version,
      trackingMethod: written.isStated ? written.trackingMethod : (defaultMethodOf(releases) ?? live()?.trackingMethod),
      instanceLabelKey: written.instanceLabelKey ?? live()?.instanceLabelKey,
      applications: applications(),
    };
  }

  const fluxVersion = (location: Location) =>
    only(closest(controllers(), location.home ?? location).flatMap(({ releases }) => releases)) ??
    only(liveInstalls(cluster, kustomizeController).flatMap(({ releases }) => releases));

  function settingsOf(tool: GitOps['tool'], location: Location, configured: GitOpsConfig): GitOps {
    if (tool === 'argocd') return argoSettings(location, configured);
    return tool === 'flux' ? { version: fluxVersion(location) } : {};
  }

  return (location: Location, manifest: Manifest, given: GitOpsConfig): GitOps => {
    const configured =
      given.version === undefined ? given : { ...given, version: coerce(String(given.version))?.version };
    const found = applying(location, manifest);
    const tool = configured.tool ?? found.tool ?? (configured.trackingMethod && 'argocd');
    const own = tool === found.tool ? found : {};
    const settings = settingsOf(tool, location, configured);
    const tracking = configured.trackingMethod || configured.version ? undefined : settings.sites?.tracking;
    return { ...own, ...settings, ...configured, tool, sites: { application: own.sites?.application, tracking } };
  };
}
