import type { Manifest } from '../../manifests/manifest';
import { valueAt } from '../../manifests/value';
import { resolveIn } from '../../tree/paths';
import { Field } from '../field';
import { type Claim, repositoryNamed } from './applier';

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

/** `urlOf` gives the address of a GitRepository by its name. */
export function fluxClaim(manifest: Manifest, urlOf: (name: string) => string | undefined): Claim {
  const spec = Field.of(manifest).at('spec');
  const source = spec.at('sourceRef', 'name').spelling ?? '';
  const path = spec.at('path');
  const written = path.isSet ? path.text : '.';
  const kubeConfig = spec.at('kubeConfig');
  const remote = kubeConfig.at('secretRef', 'name').text;
  return {
    manifest,
    name: Field.of(manifest).at('metadata', 'name'),
    spec,
    repository: repositoryNamed(urlOf(source) ?? source),
    // The name that `flux bootstrap` gives to the repository that it was run on.
    isOwn: source === 'flux-system',
    directory: written && resolveIn('.', written.replace(/^\/+/, '')),
    overrides: kustomizeSettings.some((key) => valueAt(spec.value, key)) ? { manifest, path: ['spec'] } : undefined,
    takes: () => true,
    destination: kubeConfig.isSet
      ? { by: 'kubeconfig', address: remote && `${manifest.namespace ?? ''}/${remote}` }
      : undefined,
    namespace: spec.at('targetNamespace').text,
    labels: remote ? [remote] : [],
    gitops: {
      tool: 'flux',
      prune: spec.at('prune').flag,
      serverSideApply: true,
    },
  };
}
