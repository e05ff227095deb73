import type { Field } from '../../manifests/field';
import { closest } from '../environments/closest';
import type { Location } from '../environments/location';
import type { Repository } from '../repository';
import { refOf } from './flux';
import type { Program, Programs } from './programs';
import { taggedVersion, type Use } from './use';

// A release asset, a Git reference, or a file at a tag.
const referenceInUrl =
  /\/releases\/download\/([^/]+)\/|[?&](?:ref|version)=([^&]+)|\/((?:helm-chart-|helm-)?v?\d+\.\d+\.\d+[^/]*|\$\{[^/]+\})\//;

/** Manifests that are taken from a program's own repository. The address is read; nothing is downloaded. */
export function remoteManifests<P extends Program>(repository: Repository, programs: Programs<P>): Use<P>[] {
  const useOf = (
    way: string,
    url: string | undefined,
    path: string,
    reference: Field,
    location: Location,
  ): Use<P>[] => {
    const program = programs.byRepository(url ?? '');
    if (!program) return [];
    const crds = /\bcrds?\b/i.test(path) ? 'only' : 'included';
    return [{ way, program, location, crds, ...taggedVersion(reference) }];
  };

  const kustomize = repository
    .kustomizations(['resources', 'bases', 'components'], programs.namesRepository)
    .flatMap(({ field, location }) =>
      ['resources', 'bases', 'components']
        .flatMap((key) => field.at(key).items)
        .flatMap((entry) => {
          const url = entry.spelling ?? '';
          if (!/:\/\/|^git@|^github\.com\//.test(url)) return [];
          const [, ...references] = referenceInUrl.exec(url) ?? [];
          return useOf('Kustomize remote URL', url, url, entry.as(references.find(Boolean)), location);
        }),
    );

  const gitSources = repository.manifests(['GitRepository'], programs.namesRepository);
  const applied = repository.appliers.flatMap((applier) => {
    const { source, spec, manifest, entryPoint } = applier;
    if (manifest.unlisted || entryPoint || source?.at('chart').isSet) return [];
    if (source ? !programs.byRepository(source.at('repoURL').text ?? '') : !gitSources.length) return [];
    const path = (source ?? spec).at('path').text ?? '';
    const named = gitSources.filter((each) => each.manifest.name === spec.at('sourceRef', 'name').text);
    return repository.locator.destinationsOf(applier).flatMap((location) =>
      source
        ? useOf(`Argo CD ${manifest.kind}`, source.at('repoURL').text, path, source.at('targetRevision'), location)
        : closest(named, location).flatMap(({ field }) => {
            // Such a source often ignores all but the CRDs.
            const taken = `${path} ${field.at('spec', 'ignore').text ?? ''}`;
            return useOf('Flux GitRepository', field.at('spec', 'url').text, taken, refOf(field.at('spec')), location);
          }),
    );
  });
  return [...kustomize, ...applied];
}
