import { cached, uniqueBy } from '../util/collections';
import type { NotChecked } from '../manifests/document';
import type { Overlays } from '../manifests/kustomize/overlays';
import type { EntryPoint, Manifest } from '../manifests/manifest';
import type { Sources } from '../manifests/sources';
import type { Settings } from './settings';
import { bumpsOf } from '../releases/bumps';
import { Configured, type Section } from './configured';
import type { Bump, Deployment, Pin } from '../releases/pin';
import type { Location } from './environments/location';
import { commandsIn } from './gitops/commands';
import { gitOpsReader } from './gitops/settings';
import { Pinned } from '../releases/pinned';
import { Place } from './target';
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
  const readers = { pinned, gitOpsAt: gitOpsReader(repository, commands, settings.cluster) };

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
          .map((sections) => cached(bySections, sections, () => new Place(location, sections, manifest, readers)));
      });
    return configured.environments.length ? find() : cached(byLocations, places, find);
  }

  return {
    pins: pinned.inForce,
    livePins: pinned.live,
    entryPoints: repository.entryPoints,
    notChecked: uniqueBy([...repository.notChecked, ...pinned.notChecked], ({ file, reason }) => file + reason),
    pinned,
    deploymentsOf,
  };
}

export const bumpsBetween = (base: Context, head: Context): Bump[] => bumpsOf(base.pinned, head.pinned);
