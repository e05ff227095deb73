import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { messageOf } from '../util/errors';
import { limits } from '../util/limits';
import { project } from '../util/project';
import type { Release } from './releases';
import type { Upstream } from './upstream';

/** The text of the files that hold a release's CRDs. It throws an error whose message says why there is none. */
export async function downloadCrds(upstream: Upstream, release: Release, download: CrdDownload): Promise<string[]> {
  const { apiUrl = 'https://api.github.com', token } = download;
  const url = apiUrl.replace(/\/+$/, '');
  const tag = upstream.tagPrefix + release;
  const key = createHash('sha256').update([url, upstream.repository, tag, ...upstream.crdPaths].join('\n'));
  const directory =
    download.cacheDirectory ?? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), project.name);
  const cacheFile = join(directory, `${key.digest('hex')}.json`);
  const kept = await readCache(cacheFile);
  if (kept) return kept;

  const signal = AbortSignal.timeout(download.timeoutMs ?? limits.downloadSeconds * 1000);
  // `fetch` drops the authorization header when a redirect leaves the origin.
  const get = async (path: string): Promise<string | undefined> => {
    const address = `${url}/repos/${upstream.repository}/contents/${path}?ref=${encodeURIComponent(tag)}`;
    const response = await (download.fetch ?? fetch)(address, {
      signal,
      headers: {
        accept: 'application/vnd.github.raw+json',
        'user-agent': project.name,
        ...(token && { authorization: `Bearer ${token}` }),
      },
    });
    if (response.ok) return response.text();
    await response.body?.cancel();
    if (response.status === 404) return undefined;
    throw new Error(isRateLimited(response) ? "GitHub's rate limit is used up" : `GitHub answered ${response.status}`);
  };
  const filesAt = async (path: string): Promise<string[]> => {
    if (!path.endsWith('/')) return [path];
    const listing = JSON.parse((await get(path.slice(0, -1))) ?? '[]') as { name: string }[];
    return listing.filter(({ name }) => /^[\w.-]+\.(?:ya?ml|json)$/.test(name)).map(({ name }) => path + name);
  };

  try {
    const paths = (await Promise.all(upstream.crdPaths.map(filesAt))).flat();
    const texts = (await Promise.all(paths.map(get))).filter(
      (text): text is string => text?.includes('CustomResourceDefinition') === true,
    );
    if (!texts.length) throw new Error(`${upstream.repository} has no CRD at the tag ${tag}`);
    await writeCache(cacheFile, texts);
    return texts;
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new Error(signal.aborted ? 'GitHub did not answer in time' : messageOf(cause), { cause: error });
  }
}

const isRateLimited = ({ status, headers }: Response): boolean =>
  status === 429 || headers.has('retry-after') || headers.get('x-ratelimit-remaining') === '0';

async function readCache(file: string): Promise<string[] | undefined> {
  try {
    const texts: unknown = JSON.parse(await readFile(file, 'utf8'));
    return Array.isArray(texts) && texts.every((text) => typeof text === 'string') ? texts : undefined;
  } catch {
    return undefined;
  }
}

async function writeCache(file: string, texts: readonly string[]): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, JSON.stringify(texts));
    await rename(draft, file);
  } catch {
    // A cache that cannot be written only costs the next run a download.
  }
}

export interface CrdDownload {
  /** `https://api.github.com` by default. */
  readonly apiUrl?: string;
  /** Sent to that host and no other. */
  readonly token?: string;
  readonly cacheDirectory?: string;
  /** For all files of one release. */
  readonly timeoutMs?: number;
  /** Node's own by default. The Action passes one that honours the runner's proxy. */
  readonly fetch?: typeof fetch;
}
