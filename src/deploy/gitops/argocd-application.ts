import picomatch from 'picomatch';
import { Field } from '../../manifests/field';
import type { Manifest } from '../../manifests/manifest';
import { isMapping, lacks, listAt, type Mapping, mappingAt, type Path, Unknown } from '../../manifests/value';
import { resolveIn } from '../../tree/paths';
import { cached } from '../../util/collections';
import { generatedBy } from './application-set';
import { type Applier, type Claim, type Claims, repositoryNamed } from './applier';
import type { GitOps } from './gitops';
import type { Layout } from './layout';

export const argoGroup = 'argoproj.io';

const policies = new WeakMap<Mapping, GitOps>();

/** One claim for each source of an Application, or of each Application that an ApplicationSet generates. */
export function argoClaims(manifest: Manifest, layout: Layout): Claims {
  const whole = Field.of(manifest);
  if (manifest.kind !== 'ApplicationSet') return { claims: claimsOf(manifest, whole, []) };
  const { applications, isCut } = generatedBy(whole.at('spec'), layout);
  return { claims: applications.flatMap((each) => claimsOf(manifest, each, ['spec', 'template'])), isCut };
}

/** `at` is where the Application, or its template, is in the manifest. */
function claimsOf(manifest: Manifest, application: Field, at: Path): Claim[] {
  const spec = application.at('spec');
  const name = application.at('metadata', 'name');
  const target = spec.at('destination');
  const destination = destinationOf(target);
  const { syncPolicy, sources } = mappingAt(spec.value);
  const gitops = isMapping(syncPolicy) ? cached(policies, syncPolicy, () => syncPolicyOf(spec)) : syncPolicyOf(spec);

  const claimAt = (...path: Path): Claim => {
    const source = spec.at(...path);
    const { kustomize, helm } = mappingAt(source.value);
    const url = source.at('repoURL').spelling ?? '';
    const directory = directoryIn(source, url);
    const isPatched = isMapping(kustomize) && Object.keys(kustomize).length > 0;
    const cluster = target.at('name').text;
    const valueFiles = helm ? source.at('helm', 'valueFiles').texts : [];
    return {
      manifest,
      name,
      spec,
      source,
      repository: repositoryNamed(url),
      directory,
      overrides: isPatched ? { manifest, path: [...at, 'spec', ...path, 'kustomize'] } : undefined,
      takes: (file) => takes(source, directory === '.' || !directory ? file : file.slice(directory.length + 1)),
      destination,
      namespace: target.at('namespace').text,
      labels: cluster === undefined ? valueFiles : [cluster, ...valueFiles],
      gitops,
    };
  };
  return listAt(sources).length ? listAt(sources).map((_, index) => claimAt('sources', index)) : [claimAt('source')];
}

function directoryIn(source: Field, url: string): string | undefined {
  const path = source.at('path').text;
  if (!path || source.at('chart').isSet || (path === '.' && url.startsWith('oci://'))) return undefined;
  return resolveIn('.', path.replace(/^\/+/, ''));
}

function destinationOf(destination: Field): Applier['destination'] {
  const by = destination.at('server').isSet ? 'server' : 'name';
  const address = destination.at(by).text?.replace(/\/$/, '');
  const isLocal =
    address === undefined
      ? lacks(destination.value, by)
      : /^(?:in-cluster|https:\/\/kubernetes\.default(?:\.svc.*)?)$/.test(address);
  return isLocal ? undefined : { by, address };
}

function syncPolicyOf(spec: Field): GitOps {
  const automated = spec.at('syncPolicy', 'automated');
  const isOff = automated.at('enabled').flag === false;
  const isDoubtful = automated.at('enabled').value instanceof Unknown;
  const setting = (key: string) => {
    if (isOff || lacks(spec.value, 'syncPolicy', 'automated', key)) return false;
    return isDoubtful ? undefined : automated.at(key).flag;
  };
  const options = spec.at('syncPolicy', 'syncOptions');
  const syncOptions = options.texts;
  const isComplete =
    lacks(spec.value, 'syncPolicy', 'syncOptions', options.items.length) && syncOptions.length === options.items.length;
  return {
    tool: 'argocd',
    prune: setting('prune'),
    selfHeal: setting('selfHeal'),
    serverSideApply: syncOptions.includes('ServerSideApply=true') || (isComplete ? false : undefined),
    force: syncOptions.includes('Force=true'),
    syncOptions,
  };
}

const matchers = new Map<string, (path: string) => boolean>();

// In Argo CD's globs a star matches slashes too.
const matches = (glob: string, path: string): boolean =>
  cached(matchers, glob, () => picomatch(glob, { bash: true, dot: true }))(path);

/** Whether a source that is a plain directory takes the file at this path below it. */
function takes(source: Field, path: string): boolean {
  const settings = source.at('directory');
  // What a plugin reads cannot be told.
  if (path.includes('/') && !settings.at('recurse').flag && !isMapping(source.at('plugin').value)) return false;
  const [included, excluded] = [settings.at('include').text, settings.at('exclude').text];
  return (!included || matches(included, path)) && !(excluded && matches(excluded, path));
}
