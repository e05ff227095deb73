import { cached, groupBy, lazy, unique } from '../../collections';
import type { Overlays } from '../../manifests/kustomize/overlays';
import type { EntryPoint, Manifest } from '../../manifests/manifest';
import type { Sources } from '../../manifests/sources';
import { typeNamesIn } from '../../manifests/type-names';
import { textAt, type Value, valueAt } from '../../manifests/value';
import { isWithin } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { isRetired, sideFolderOf } from '../environments/side-folders';
import { type Applier, type Claim, entryPointsOf } from './applier';
import { ApplierFiles } from './applier-files';
import { argoClaims, argoGroup } from './argocd-application';
import { fluxClaims, fluxGroup, helmGroup, helmReleaseClaims } from './flux';
import type { Layout } from './layout';

/** Appliers patch the appliers under them. Nesting deeper than this is followed, but not its patches. */
const mostRounds = 6;

/** Claims that were made without a look at the tree, and so hold for base and head alike. */
const treeFreeClaims = new WeakMap<Manifest, readonly Claim[]>();

/** The Applications and Flux Kustomizations of a tree, and the directories of it that they apply. */
export function readAppliers(sources: Sources, overlays: Overlays, layout: Layout): Applier[] {
  const named = sources.filesNaming(
    (name) => name === 'Application' || name === 'ApplicationSet' || name.startsWith(fluxGroup),
  );
  const fromGit = sources
    .filesNaming((name) => name === 'GitRepository')
    .filter((file) => typeNamesIn(file).includes('HelmRelease'));
  const files = unique([...named, ...fromGit]).filter(({ path }) => !isRetired(path));
  const urls = lazy(() =>
    groupBy(sources.documentsOfKind('GitRepository'), ({ value }) => textAt(value, 'metadata', 'name')),
  );
  const urlOf = (name: string) => textAt(urls().get(name)?.[0].value, 'spec', 'url');
  const claimsOf = (manifest: Manifest): readonly Claim[] => {
    if (manifest.document.form === 'embedded') return [];
    if (manifest.group === fluxGroup && manifest.kind === 'Kustomization') return fluxClaims(manifest, layout, urlOf);
    if (manifest.group === helmGroup && !manifest.dormant) return helmReleaseClaims(manifest, urlOf);
    if (manifest.group !== argoGroup || !/^Application(?:Set)?$/.test(manifest.kind)) return [];
    const asked = layout.questions;
    const claims = treeFreeClaims.get(manifest) ?? argoClaims(manifest, layout);
    if (layout.questions === asked) treeFreeClaims.set(manifest, claims);
    return claims;
  };

  // Appliers that would build the same thing share an entry point, and keep it from round to round.
  const shared = new Map<string, Map<string, EntryPoint>>();
  const spellings = new Map<Value | undefined, string>();
  const entryPointOf = ({ directory = '.', overrides }: Claim) => {
    const settings = overrides && valueAt(overrides.manifest.value, ...overrides.path);
    const spelling = cached(spellings, settings, () => JSON.stringify(settings ?? null));
    const byDirectory = cached(shared, spelling, () => new Map<string, EntryPoint>());
    return cached(byDirectory, directory, () => ({ directory, overrides }));
  };

  const holdsSets = (file: SourceFile) => typeNamesIn(file).includes('ApplicationSet');
  const [plain, sets] = [files.filter((file) => !holdsSets(file)), files.filter(holdsSets)];
  const groups: ApplierFiles[] = [];
  let appliers: Applier[] = [];
  // ApplicationSets are costly to build and seldom the roots, so they wait until the others have settled.
  for (const group of [plain, sets].filter(({ length }) => length)) {
    groups.push(new ApplierFiles(group, sources, overlays));
    let built: (readonly Manifest[])[] = [];
    for (let round = 0; round < mostRounds; round++) {
      const entryPoints = entryPointsOf(appliers);
      const next = groups.map((each) => each.build(entryPoints));
      if (next.every((manifests, index) => manifests === built[index])) break;
      built = next;
      const claims = built.flat().flatMap(claimsOf);
      const isHere = pointsHere(claims, layout);
      appliers = claims.map(
        (claim): Applier => (isHere(claim) ? { ...claim, entryPoint: entryPointOf(claim) } : claim),
      );
    }
  }
  return appliers;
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
