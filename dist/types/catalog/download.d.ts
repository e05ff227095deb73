import type { Release } from './releases.js';
import type { Upstream } from './upstream.js';
/** The text of the files that hold a release's CRDs. It throws an error whose message says why there is none. */
export declare function downloadCrds(upstream: Upstream, release: Release, download: CrdDownload): Promise<string[]>;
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
