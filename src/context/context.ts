import { cached } from '../collections';
import type { NotChecked } from '../manifests/document';
import type { Overlays } from '../manifests/kustomize/overlays';
import type { EntryPoint, Manifest } from '../manifests/manifest';
import type { Sources } from '../manifests/sources';
import type { Operator } from '../operators/operator';
import type { Settings } from '../settings';
import { bumpsOf } from './bumps';
import { Configured, type Section } from './configured';
import type { Bump, Deployment, Installation, Pin } from './deployment';
import type { Location } from './environments/location';
import { commandsIn } from './gitops/commands';
import { gitOpsReader } from './gitops/settings';
import { Pinned } from './pinned';
import { Repository } from './repository';

/** What one revision of the repository says is deployed, and how. */
export interface Context {
  /** The pins in force, which reports list. */
  readonly pins: readonly Pin[];
  /** What the cluster runs, whatever the repository says. Empty without a cluster. */
  readonly livePins: readonly Pin[];
  readonly entryPoints: readonly EntryPoint[];
  readonly notChecked: readonly NotChecked[];
  readonly pinned: Pinned;
  /** Never empty. */
  deploymentsOf(manifest: Manifest): readonly Deployment[];
}

export async function readContext(sources: Sources, overlays: Overlays, settings: Settings): Promise<Context> {
  const repository = new Repository(sources, overlays);
  const configured = new Configured(settings.config, settings.operators);
  const pinned = new Pinned(repository, configured, settings);
  const commands = commandsIn(repository);
  const gitOpsAt = gitOpsReader(repository, commands, settings.cluster);

  function deploymentAt(location: Location, sections: readonly Section[], manifest: Manifest): Deployment {
    const installations = new Map<Operator, Installation>();
    const environment = sections[0]?.name;
    const apart = (name: string) => (environment ? `${name} as ${environment}` : name);
    return {
      unit: apart(location.unit),
      cluster: location.cluster && apart(location.cluster),
      namespace: location.route[0]?.namespace,
      gitops: gitOpsAt(location, manifest, Object.assign({}, ...sections.map(({ gitops }) => gitops).reverse())),
      installationOf: (operator) =>
        cached(installations, operator, () => pinned.installationAt(operator, location, sections)),
    };
  }

  const locations = new Map<EntryPoint | undefined, Map<string, readonly Location[]>>();
  const deployments = new Map<Location, Map<readonly Section[], Deployment>>();
  const byLocations = new Map<readonly Location[], readonly Deployment[]>();

  function deploymentsOf(manifest: Manifest): readonly Deployment[] {
    const known = cached(locations, manifest.build?.entryPoint, () => new Map<string, readonly Location[]>());
    const key = repository.locator.keyOf(manifest) + (commands.targets.has(manifest.file) ? manifest.file : '');
    const places = cached(known, key, () => repository.locator.locate(manifest));
    const find = () =>
      places.flatMap((location) => {
        const bySections = cached(deployments, location, () => new Map<readonly Section[], Deployment>());
        return configured
          .sectionsFor(location, manifest.file)
          .map((sections) => cached(bySections, sections, () => deploymentAt(location, sections, manifest)));
      });
    return configured.environments.length ? find() : cached(byLocations, places, find);
  }

  return {
    pins: pinned.inForce,
    livePins: pinned.live,
    entryPoints: repository.entryPoints,
    notChecked: pinned.notChecked,
    pinned,
    deploymentsOf,
  };
}

export const bumpsBetween = (base: Context, head: Context): Bump[] => bumpsOf(base.pinned, head.pinned);
