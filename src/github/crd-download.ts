import type { CrdDownload } from '../catalog/download';

export const publicApiUrl = 'https://api.github.com';

const isLoopback = (url: string): boolean => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

/**
 * Operators publish their CRDs on github.com, which must never see the token of another server. An API on loopback
 * stands in for all of GitHub.
 */
export function crdDownload(apiUrl: string, token: string | undefined): CrdDownload {
  return {
    ...(apiUrl === publicApiUrl || isLoopback(apiUrl) ? { apiUrl, token } : {}),
    fetch: async (url, init) => (await import('./proxied-fetch')).proxiedFetch(url, init),
  };
}
