import { cached, groupBy } from '../../util/collections';
import { valueAt } from '../../manifests/value';
import type { Location } from '../environments/location';
import type { Field } from '../../manifests/field';
import type { Applier } from '../gitops/applier';
import type { Repository } from '../repository';
import { type Program, type Programs, splitImage } from './programs';
import type { Use } from './use';

const setsImages = ({ source, spec }: Applier): boolean =>
  valueAt(source ? valueAt(source.value, 'kustomize') : spec.value, 'images') !== undefined;

/** `images` in a kustomization, a Flux Kustomization or an Application. Of those applied together the outermost wins. */
export function imageOverrides<P extends Program>(repository: Repository, programs: Programs<P>): Use<P>[] {
  const overrideIn = (entry: Field) => {
    // Argo CD writes an entry as `name=newName:tag`.
    const [from = '', to = from] = entry.spelling?.split('=') ?? [];
    const names = [entry.at('newName').text, entry.at('name').text, to, from].map(
      (name) => splitImage(name ?? '').name,
    );
    const program = names.map((name) => programs.byImage(name)).find(Boolean);
    const version = entry.spelling === undefined ? entry.at('newTag') : entry.as(splitImage(to).tag);
    return program && version.isSet ? [{ program, version }] : [];
  };
  const placed = (overrides: ReturnType<typeof overrideIn>, locations: readonly Location[]): Use<P>[] =>
    locations.flatMap((location) =>
      overrides.map((each) => ({ ...each, way: 'Kustomize images', numbers: 'release' as const, location })),
    );

  const found = new Map<Field, ReturnType<typeof overrideIn>>();
  const overridesIn = (field: Field) => cached(found, field, () => field.at('images').items.flatMap(overrideIn));
  const overriding = repository
    .kustomizations(['images'], programs.namesImage)
    .filter(({ field }) => overridesIn(field).length);
  const inOverlays = repository
    .innermostFirst(overriding)
    .flatMap(({ field, location }) => placed(overridesIn(field), [location]));
  const inAppliers = repository.appliers.filter(setsImages).flatMap((applier) => {
    const overrides = (applier.source?.at('kustomize') ?? applier.spec).at('images').items.flatMap(overrideIn);
    return overrides.length ? placed(overrides, repository.locator.destinationsOf(applier)) : [];
  });
  return [...groupBy([...inOverlays, ...inAppliers], ({ location }) => location.unit).values()].flatMap((together) =>
    together.filter((use) => use === together.findLast(({ program }) => program === use.program)),
  );
}
