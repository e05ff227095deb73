import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import valid from 'semver/functions/valid';
import type { ChartInstall } from '../deploy/installs/use';
import type { ChartPulls } from '../deploy/settings';
import { SourceFile } from '../tree/source-file';
import { cached } from '../util/collections';
import { debug } from '../util/debug';
import { digest as hashOf } from '../util/digest';
import { messageOf } from '../util/errors';
import { project } from '../util/project';
import type { HelmFailure, Helm } from './helm';

type ChartReference = Pick<ChartInstall, 'way' | 'chart' | 'repository' | 'version' | 'digest' | 'directory'>;

export const chartPulls = (): ChartPulls => ({
  cache: join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), project.name, 'charts'),
});

/** Base and head share what was pulled, so that a range means the same version on both. */
const pulled = new WeakMap<ChartPulls, Map<string, Promise<SourceFile | HelmFailure>>>();

/** The archive of a chart, from the cache or else from where the repository says it is. */
export async function pull(wanted: ChartReference, helm: Helm, pulls: ChartPulls): Promise<SourceFile | HelmFailure> {
  const args = argumentsFor(wanted);
  if ('failure' in args) return args;
  const id = hashOf(JSON.stringify(args));
  const known = cached(pulled, pulls, () => new Map<string, Promise<SourceFile | HelmFailure>>());
  return cached(known, id, async () => {
    const path = join(pulls.cache, `${id}.tgz`);
    const isExact = Boolean(wanted.digest ?? valid(wanted.version.text));
    if (isExact && existsSync(path)) return SourceFile.of('chart.tgz', readFileSync(path));
    const archive = await helm.pull(args);
    if ('failure' in archive) return archive;
    if (isExact) keep(archive, path, pulls);
    return SourceFile.of('chart.tgz', archive);
  });
}

function keep(archive: Uint8Array, path: string, { cache }: ChartPulls): void {
  try {
    mkdirSync(cache, { recursive: true, mode: 0o700 });
    // Another run may be reading the cache.
    writeFileSync(`${path}.${process.pid}`, archive);
    renameSync(`${path}.${process.pid}`, path);
  } catch (error) {
    debug?.(cache, `the chart is not cached: ${messageOf(error)}`);
  }
}

const loopback = /^oci:\/\/(?:localhost|127(?:\.\d+){3}|\[::1\])[:/]/;

function argumentsFor({
  way,
  chart,
  repository = '',
  version,
  digest,
  directory,
}: ChartReference): string[] | HelmFailure {
  if (version.isSet && version.text === undefined) return { failure: 'its version is only known at deploy time' };
  // Argo CD writes the address of a registry without a scheme.
  const home = way.startsWith('Argo') && !repository.includes('://') ? `oci://${repository}` : repository;
  const versionFlags = version.text && !digest ? [`--version=${version.text}`] : [];
  if (chart.startsWith('oci://') || home.startsWith('oci://')) {
    const address = chart.startsWith('oci://') ? chart : `${home.replace(/\/+$/, '')}/${chart}`;
    const reference = digest ? `${address}@${digest}` : address;
    // As with Docker, a registry on this machine needs no TLS.
    return [...versionFlags, ...(loopback.test(address) ? ['--plain-http'] : []), '--', reference];
  }
  const isInGit = directory !== undefined && !way.startsWith('Kustomize');
  if (isInGit) return { failure: 'it is in another Git repository or a bucket' };
  if (!/^https?:\/\//.test(home)) return { failure: 'the repository gives no HTTP or OCI address for it' };
  return [...versionFlags, `--repo=${home}`, '--', chart];
}
