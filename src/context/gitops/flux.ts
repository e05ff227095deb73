import type { Manifest } from '../../manifests/manifest';
import { valueAt } from '../../manifests/value';
import { directoryOf, resolveIn } from '../../tree/paths';
import { Field } from '../field';
import { type Claim, repositoryNamed } from './applier';
import type { Layout } from './layout';

export const fluxGroup = 'kustomize.toolkit.fluxcd.io';

const kustomizeSettings = [
  'commonMetadata',
  'components',
  'images',
  'namePrefix',
  'nameSuffix',
  'patches',
  'patchesJson6902',
  'patchesStrategicMerge',
  'targetNamespace',
];

const variable = /^\$\{(\w+)[^}]*\}$/;

/** `urlOf` gives the address of a GitRepository by its name. A path with variables has a claim for each folder that fits. */
export function fluxClaims(manifest: Manifest, layout: Layout, urlOf: (name: string) => string | undefined): Claim[] {
  const spec = Field.of(manifest).at('spec');
  const source = spec.at('sourceRef', 'name').spelling ?? '';
  const isArtifact = /^(?:OCIRepository|Bucket|ExternalArtifact)$/.test(spec.at('sourceRef', 'kind').text ?? '');
  const kubeConfig = spec.at('kubeConfig');
  const remote = kubeConfig.at('secretRef', 'name').text;
  const path = resolveIn('.', (spec.at('path').spelling ?? '.').replace(/^\/+/, ''));
  const claim: Claim = {
    manifest,
    name: Field.of(manifest).at('metadata', 'name'),
    spec,
    repository: repositoryNamed(urlOf(source) ?? source),
    // The name that `flux bootstrap` gives to the repository that it was run on.
    isOwn: source === 'flux-system',
    directory: path,
    overrides: kustomizeSettings.some((key) => valueAt(spec.value, key)) ? { manifest, path: ['spec'] } : undefined,
    takes: () => true,
    destination: kubeConfig.isSet
      ? { by: 'kubeconfig', address: remote && `${manifest.namespace ?? ''}/${remote}` }
      : undefined,
    namespace: spec.at('targetNamespace').text,
    labels: remote ? [remote] : [],
    gitops: { tool: 'flux', prune: spec.at('prune').flag, serverSideApply: true },
  };
  if (!path || path === '.') return [claim];
  if (path.includes('${')) {
    return layout
      .directoriesLike(path, variable)
      .map(({ directory, variables }) => ({ ...claim, directory, variables }));
  }
  // An artifact is often pushed from a folder above its Kustomizations, and not from the root.
  for (let above = manifest.file; isArtifact && above !== '.'; ) {
    above = directoryOf(above);
    const directory = resolveIn(above, path);
    if (directory && layout.has(directory)) return [{ ...claim, directory, isOwn: true }];
  }
  return [claim];
}
