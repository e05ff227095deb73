import picomatch from 'picomatch';
import { cached, lazy } from '../../collections';
import type { Manifest } from '../../manifests/manifest';
import { isMapping, lacks, type Mapping, Unknown } from '../../manifests/value';
import { resolveIn } from '../../tree/paths';
import type { GitOps } from '../deployment';
import { Field } from '../field';
import { applicationsOf } from './application-set';
import { type Applier, type Claim, repositoryNamed } from './applier';
import type { Layout } from './layout';

export const argoGroup = 'argoproj.io';

const policies = new WeakMap<Mapping, GitOps>();

/** One claim for each source of an Application, or of each Application that an ApplicationSet generates. */
export function argoClaims(manifest: Manifest, layout: Layout): Claim[] {
  const isSet = manifest.kind === 'ApplicationSet';
  const applications = isSet ? applicationsOf(Field.of(manifest).at('spec'), layout) : [Field.of(manifest)];
  return applications.flatMap((application) => {
    const spec = application.at('spec');
    const name = application.at('metadata', 'name');
    const destination = destinationOf(spec.at('destination'));
    const policy = spec.at('syncPolicy').value;
    const gitops = isMapping(policy) ? cached(policies, policy, () => syncPolicyOf(spec)) : syncPolicyOf(spec);
    const several = spec.at('sources').items;
    return (several.length ? several : [spec.at('source')]).map((source, index): Claim => {
      const url = source.at('repoURL').spelling ?? '';
      const path =
        source.at('chart').isSet || (url.startsWith('oci://') && source.at('path').text === '.')
          ? undefined
          : source.at('path').text;
      const directory = path && resolveIn('.', path.replace(/^\/+/, ''));
      const sourcePath = [
        ...(isSet ? ['spec', 'template'] : []),
        'spec',
        ...(several.length ? ['sources', index] : ['source']),
      ];
      const isPatched = source.at('kustomize').entries.length > 0;
      return {
        manifest,
        name,
        spec,
        source,
        repository: repositoryNamed(url),
        directory,
        overrides: isPatched ? { manifest, path: [...sourcePath, 'kustomize'] } : undefined,
        takes: fileFilter(directory ?? '.', source),
        destination,
        namespace: spec.at('destination', 'namespace').text,
        labels: [spec.at('destination', 'name').text, ...source.at('helm', 'valueFiles').texts].flatMap(
          (label) => label ?? [],
        ),
        gitops,
      };
    });
  });
}

function destinationOf(destination: Field): Applier['destination'] {
  const by = destination.at('server').isSet ? 'server' : 'name';
  const address = destination.at(by).text?.replace(/\/$/, '');
  const isLocal =
    lacks(destination.value, by) || /^(?:in-cluster|https:\/\/kubernetes\.default(?:\.svc.*)?)$/.test(address ?? '');
  return isLocal ? undefined : { by, address };
}

function syncPolicyOf(spec: Field): GitOps {
  const automated = spec.at('syncPolicy', 'automated');
  const isOff = automated.at('enabled').flag === false;
  const isDoubtful = automated.at('enabled').value instanceof Unknown;
  const setting = (key: string) =>
    isOff || lacks(spec.value, 'syncPolicy', 'automated', key)
      ? false
      : isDoubtful
        ? undefined
        : automated.at(key).flag;
  const options = spec.at('syncPolicy', 'syncOptions');
  const syncOptions = options.texts;
  const isComplete =
    lacks(spec.value, 'syncPolicy', 'syncOptions', options.items.length) && syncOptions.length === options.items.length;
  return {
    tool: 'argocd',
    prune: setting('prune'),
    selfHeal: setting('selfHeal'),
    serverSideApply: syncOptions.includes('ServerSideApply=true') || (isComplete ? false : undefined),
    syncOptions,
  };
}

function fileFilter(directory: string, source: Field): (file: string) => boolean {
  const settings = source.at('directory');
  // What a plugin reads cannot be told.
  const recurses = settings.at('recurse').flag || isMapping(source.at('plugin').value);
  const matcher = (key: string) => {
    const glob = settings.at(key).text;
    // In Argo CD's globs a star matches slashes too.
    return glob ? lazy(() => picomatch(glob, { bash: true, dot: true })) : undefined;
  };
  const [included, excluded] = [matcher('include'), matcher('exclude')];
  return (file) => {
    const path = directory === '.' ? file : file.slice(directory.length + 1);
    return (recurses || !path.includes('/')) && (included?.()(path) ?? true) && !excluded?.()(path);
  };
}
