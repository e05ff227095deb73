import { execFileSync } from 'node:child_process';
import { load } from 'js-yaml';
import { parseRelease, type Release } from '../../src/catalog/releases';
import type { ChartSource, Upstream } from '../../src/catalog/upstream';
import { listAt, mappingAt, textAt, type Value } from '../../src/manifests/value';
import type { ReleaseSource } from './source';

const git = (directory: string, ...args: string[]): string =>
  execFileSync('git', ['-C', directory, ...args], { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' });

const lines = (text: string): string[] => text.split('\n').filter(Boolean);

/** The files at `path`, which may name a directory or nothing at all. */
const filesAt = (directory: string, revision: string, path: string): string[] =>
  lines(git(directory, 'ls-tree', '--name-only', revision, '--', path))
    .filter((file) => /\.(ya?ml|json)$/.test(file))
    .map((file) => git(directory, 'show', `${revision}:${file}`));

const yamlAt = (directory: string, revision: string, path: string): Value =>
  filesAt(directory, revision, path).map((text) => load(text, { json: true }) as Value)[0] ?? null;

/** The versions that follow `prefix` in tags. */
const taggedVersions = (directory: string, prefix: string): string[] =>
  lines(git(directory, 'tag', '--list', `${prefix}[0-9]*`)).map((tag) => tag.slice(prefix.length));

const isStable = (version: string): boolean => /^\d+\.\d+\.\d+$/.test(version);

/** The stable releases in a clone, bare or not. A chart that has its own repository needs `chartClone`. */
export function openClone(directory: string, upstream: Upstream, chartClone?: string): ReleaseSource {
  const { tagPrefix, crdPaths, chart } = upstream;
  const releases = taggedVersions(directory, tagPrefix).filter(isStable);
  const chartDirectory = chart?.from === 'tags' && chart.repository ? chartClone : directory;
  const pairs = chart && chartDirectory ? chartsIn(chartDirectory, chart, releases) : [];
  return {
    releases,
    charts: Object.fromEntries(
      pairs.flatMap(([version = '', installs = '']) => {
        const release = parseRelease(installs);
        return release && isStable(version) ? [[version, release]] : [];
      }),
    ),
    crdFilesOf: (release) => crdPaths.flatMap((path) => filesAt(directory, `refs/tags/${tagPrefix}${release}`, path)),
  };
}

function chartsIn(directory: string, source: ChartSource, releases: readonly Release[]): (string | undefined)[][] {
  if (source.from === 'release') return releases.map((release) => [release, release]);
  if (source.from === 'index') {
    return Object.values(mappingAt(yamlAt(directory, 'HEAD', source.path), 'entries'))
      .flatMap((versions) => listAt(versions))
      .map((entry) => [textAt(entry, 'version'), textAt(entry, 'appVersion')]);
  }
  return taggedVersions(directory, source.tagPrefix).map((version) => {
    const read = (name: string) =>
      yamlAt(directory, `refs/tags/${source.tagPrefix}${version}`, `${source.directory}/${name}`);
    const chart = read('Chart.yaml');
    return [
      textAt(chart, 'version')?.replace(/^v/, ''),
      source.releaseValue ? textAt(read('values.yaml'), ...source.releaseValue) : textAt(chart, 'appVersion'),
    ];
  });
}
