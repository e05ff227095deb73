import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { ReleaseSource } from './source';

interface Entry {
  readonly version: string;
  readonly chart: readonly string[];
  readonly crds: readonly { readonly file: string }[];
}

/** A directory of saved CRD files, whose `index.json` lists each release's charts and files. */
export function openArchive(directory: string): ReleaseSource {
  const index = JSON.parse(readFileSync(join(directory, 'index.json'), 'utf8')) as {
    releases: Entry[];
    prereleases?: Entry[];
  };
  const entries = [...(index.prereleases ?? []), ...index.releases];
  const read = (file: string): string => {
    const bytes = readFileSync(join(directory, file));
    return String(file.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  };
  return {
    releases: entries.map(({ version }) => version),
    // A chart version that was used again keeps its first release.
    charts: Object.fromEntries(
      entries.toReversed().flatMap(({ version, chart }) => chart.map((each) => [each.replace(/^v/, ''), version])),
    ),
    crdFilesOf: (release) =>
      entries.find(({ version }) => version === release)?.crds.map(({ file }) => read(file)) ?? [],
  };
}
