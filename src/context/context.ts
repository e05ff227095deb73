import { catalogOf } from '../catalog/catalog';
import { cached } from '../collections';
import type { NotChecked } from '../manifests/document';
import type { Overlays } from '../manifests/kustomize/overlays';
import type { EntryPoint, Manifest } from '../manifests/manifest';
import type { Sources } from '../manifests/sources';
import type { Operator } from '../operators/operator';
import type { Settings } from '../settings';
import { directoryOf } from '../tree/paths';
import type { Bump, Deployment, Installation, Pin } from './deployment';

/** What one revision of the repository says is deployed, and how. */
export interface Context {
  /** The pins in force, which reports list. */
  readonly pins: readonly Pin[];
  /** What the cluster runs, whatever the repository says. Empty without a cluster. */
  readonly livePins: readonly Pin[];
  readonly entryPoints: readonly EntryPoint[];
  readonly notChecked: readonly NotChecked[];
  /** Never empty. */
  deploymentsOf(manifest: Manifest): readonly Deployment[];
}

export async function readContext(_sources: Sources, _overlays: Overlays, settings: Settings): Promise<Context> {
  const pins = settings.operators.flatMap((operator): Pin[] => {
    const release = settings.releases[operator.id] ?? settings.config.operators?.[operator.id];
    return release ? [{ operator, releases: [release], way: '--operator' }] : [];
  });
  const installations = new Map<Operator, Installation>();
  const installationOf = (operator: Operator) =>
    cached(installations, operator, () => {
      const pin = pins.find((each) => each.operator === operator);
      const releases = pin?.releases ?? (operator.upstream ? catalogOf(operator.id).releases : []);
      return { releases, known: Boolean(pin), pins: pin ? [pin] : [], installsCrds: true };
    });
  const gitops = settings.config.gitops ?? {};
  return {
    pins,
    livePins: [],
    entryPoints: [],
    notChecked: [],
    deploymentsOf: (manifest) => [
      { unit: manifest.build?.overlays.at(-1) ?? directoryOf(manifest.file), gitops, installationOf },
    ],
  };
}

export function bumpsBetween(base: Context, head: Context): Bump[] {
  return head.pins.flatMap((pin) => {
    const basePin = base.pins.find(({ operator }) => operator === pin.operator);
    const [from, to] = [basePin?.releases[0], pin.releases[0]];
    return basePin && from && to && from !== to ? [{ operator: pin.operator, from, to, pin, basePin }] : [];
  });
}
