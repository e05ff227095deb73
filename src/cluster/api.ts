import { once, setMaxListeners } from 'node:events';
import { get as getPlain, type IncomingMessage } from 'node:http';
import { get as getSecure } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf, UsageError } from '../util/errors';
import { limits } from '../util/limits';
import { isMapping, listAt, type Mapping, textAt } from '../manifests/value';
import type { Connection } from './kubeconfig';

/** The server is there, and will not give this one resource. */
export class ApiRefusal extends Error {
  constructor(readonly status: number) {
    super(status === 403 ? 'access is forbidden' : `the server answered ${status}`);
  }
}

interface ListRequest {
  readonly fieldSelector?: string;
  /** The server sends no more than each object's metadata. */
  readonly metadataOnly?: boolean;
}

const json = 'application/json';
const metadataList = `${json};as=PartialObjectMetadataList;g=meta.k8s.io;v=v1`;
const pageSize = '500';
const mostRetries = 4;

/** Reads from an API server, and can do nothing else. */
export class ClusterApi {
  readonly #stop = new AbortController();
  #hasAnswered = false;

  constructor(private readonly connection: Connection) {
    setMaxListeners(0, this.#stop.signal);
  }

  get host(): string {
    return new URL(this.connection.server).host;
  }

  async get(path: string, accept = json): Promise<Mapping> {
    for (let retries = 0; ; retries++) {
      const { status, body, retryAfter } = await this.#request(path, accept);
      if (status === 200) return this.#parse(body);
      if (status === 401)
        throw new UsageError(`The cluster at ${this.host} refused the credentials (401). Renew them.`);
      if (status !== 429 || retries === mostRetries) throw new ApiRefusal(status);
      await sleep(Math.min(retryAfter || 1, 3) * 1000, undefined, { signal: this.#stop.signal });
    }
  }

  /** Page by page, keeping only what `keep` makes of each item. */
  async list(
    path: string,
    keep: (item: Mapping) => Mapping | undefined,
    options: ListRequest = {},
  ): Promise<Mapping[]> {
    const { fieldSelector, metadataOnly } = options;
    const query = new URLSearchParams({ limit: pageSize, ...(fieldSelector && { fieldSelector }) });
    const kept: Mapping[] = [];
    for (;;) {
      const page = await this.get(`${path}?${query.toString()}`, metadataOnly ? metadataList : json);
      const items = listAt(page, 'items').filter(isMapping).map(keep);
      kept.push(...items.filter((item) => item !== undefined));
      const next = textAt(page, 'metadata', 'continue');
      if (!next) return kept;
      query.set('continue', next);
    }
  }

  /** Ends the requests that are still under way. */
  close(): void {
    this.#stop.abort();
  }

  async #request(path: string, accept: string) {
    const { server, options } = this.connection;
    const seconds = this.#hasAnswered ? limits.clusterSilenceSeconds : limits.clusterConnectSeconds;
    let isSilent = false;
    try {
      const request = (server.startsWith('http:') ? getPlain : getSecure)(server + path, {
        ...options,
        headers: Object.assign({ accept }, options.headers),
        signal: this.#stop.signal,
        timeout: seconds * 1000,
      });
      request.on('error', () => {});
      request.on('timeout', () => {
        isSilent = true;
        request.destroy();
      });
      const [response] = (await once(request, 'response')) as [IncomingMessage];
      const body = await text(response);
      this.#hasAnswered = true;
      return { status: response.statusCode ?? 0, body, retryAfter: Number(response.headers['retry-after']) };
    } catch (error) {
      const cause = isSilent ? `no answer in ${seconds} s` : messageOf(error) || codeOf(error);
      const problem = this.#hasAnswered ? 'stopped answering' : 'cannot be reached';
      throw new UsageError(
        `The cluster at ${this.host} ${problem}: ${cause}. Check the connection, or leave --cluster out.`,
      );
    }
  }

  #parse(body: string): Mapping {
    try {
      const value: unknown = JSON.parse(body);
      if (isMapping(value)) return value;
    } catch {
      // The parser's message quotes the body.
    }
    throw new UsageError(`${this.host} does not answer like a Kubernetes API server. Check the kubeconfig.`);
  }
}
