import { cached, groupBy, lazy, unique } from '../../collections';
import type { Overlays } from '../../manifests/kustomize/overlays';
import type { EntryPoint, Manifest } from '../../manifests/manifest';
import type { Sources } from '../../manifests/sources';
import { textAt, valueAt } from '../../manifests/value';
import { isWithin } from '../../tree/paths';
import { isRetired, sideFolderOf } from '../environments/side-folders';
import type { Applier, Claim } from './applier';
import { argoClaims, argoGroup } from './argocd-application';
import { fluxClaim, fluxGroup } from './flux';
import type { Layout } from './layout';

export interface Appliers {
  readonly appliers: readonly Applier[];
  readonly entryPoints: readonly EntryPoint[];
}

/** Appliers patch the appliers under them. Nesting deeper than this is followed, but not its patches. */
const mostRounds = 4;

/** The Applications and Flux Kustomizations of a tree, and the directories of it that they apply. */
export function readAppliers(sources: Sources, overlays: Overlays, layout: Layout): Appliers {
  const files = sources
    .filesNaming((name) => name === 'Application' || name === 'ApplicationSet' || name.startsWith(fluxGroup))
    .filter(({ path }) => !isRetired(path));
  const urls = lazy(() =>
    groupBy(sources.documentsOfKind('GitRepository'), ({ value }) => textAt(value, 'metadata', 'name')),
  );
  const urlOf = (name: string) => textAt(urls().get(name)?.[0].value, 'spec', 'url');
  const claimsOf = (manifest: Manifest): Claim[] => {
    if (manifest.document.form === 'embedded') return [];
    if (manifest.group === fluxGroup && manifest.kind === 'Kustomization') return [fluxClaim(manifest, urlOf)];
    return manifest.group === argoGroup && /^Application(?:Set)?$/.test(manifest.kind)
      ? argoClaims(manifest, layout)
      : [];
  };

  // Appliers that would build the same thing share an entry point, and keep it from round to round.
  const shared = new Map<string, EntryPoint>();
  const entryPointOf = ({ directory = '.', overrides }: Claim) =>
    cached(
      shared,
      `${directory}\0${overrides ? JSON.stringify(valueAt(overrides.manifest.value, ...overrides.path)) : ''}`,
      () => ({ directory, overrides }),
    );

  let entryPoints: EntryPoint[] = [];
  for (let round = 1; ; round++) {
    const claims = files.length ? overlays.build(files, entryPoints).manifests.flatMap(claimsOf) : [];
    const isHere = pointsHere(claims, layout);
    const appliers = claims.map(
      (claim): Applier => (isHere(claim) ? { ...claim, entryPoint: entryPointOf(claim) } : claim),
    );
    const used = new Set(entryPoints);
    entryPoints = unique(appliers.flatMap(({ entryPoint }) => entryPoint ?? []));
    const changesAppliers = ({ directory }: EntryPoint) => holders().has(directory);
    const holders = lazy(() => directoriesHolding(appliers));
    const isSettled = entryPoints.every((each) => used.has(each) || !changesAppliers(each));
    if (isSettled || round === mostRounds) return { appliers, entryPoints };
  }
}

function directoriesHolding(appliers: readonly Applier[]): Set<string> {
  const paths = unique(appliers.flatMap(({ manifest }) => [manifest.file, ...(manifest.build?.overlays ?? [])]));
  return new Set([
    '.',
    ...paths.flatMap((path) => path.split('/').map((_, index, all) => all.slice(0, index + 1).join('/'))),
  ]);
}

/**
 * A tree does not know its own address. Of the repositories that one tool reads, this one is taken to be the one with
 * the most paths that exist here. Every repository has a root, so that path counts only where there is no rival.
 */
function pointsHere(claims: readonly Claim[], layout: Layout): (claim: Claim) => boolean {
  const exists = ({ directory, manifest }: Claim) =>
    directory !== undefined && layout.has(directory) && isWithin(directory, sideFolderOf(manifest.file) ?? '.');
  const own = new Set<Claim>();
  for (const group of groupBy(
    claims,
    ({ gitops, manifest }) => `${gitops.tool} ${sideFolderOf(manifest.file)}`,
  ).values()) {
    const repositories = [
      ...groupBy(
        group.filter(({ directory }) => directory),
        ({ repository }) => repository,
      ).values(),
    ];
    const scores = repositories.map(
      (each) => unique(each.filter(exists).map(({ directory }) => directory)).filter((path) => path !== '.').length,
    );
    const best = scores.reduce((a, b) => Math.max(a, b), 0);
    repositories.forEach((each, index) => {
      const isOnlyRoot = !best && repositories.length === 1 && each.every(exists) && each[0].gitops.tool === 'argocd';
      // An address that is a parameter can be any.
      const isOpen = /[{}]|^$/.test(each[0].repository) && scores[index];
      const isOwn = each.some((claim) => claim.isOwn) || (best && scores[index] === best) || isOnlyRoot || isOpen;
      if (isOwn) for (const claim of each) own.add(claim);
    });
  }
  return (claim) => own.has(claim) && exists(claim);
}
