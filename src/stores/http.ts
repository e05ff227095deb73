import { setTimeout } from 'node:timers/promises';
import { getProxyUrl } from '@actions/http-client';
import { Agent, type buildConnector, ProxyAgent, request } from 'undici';
import type { Value } from '../manifests/value';
import { mapConcurrently } from '../util/concurrency';
import { codeOf } from '../util/errors';
import { limits } from '../util/limits';
import { type Answer, noAnswer } from './remote-secret';

/** A store gave no answer. The message completes "not checked, since ...". */
export class Unanswered extends Error {}

export const tooSlow = `the store had used up its ${limits.storeAllSeconds} seconds`;

/** Asks for many things at once. What fails is unknown, and leaves the rest to be asked. */
export const askEach = <T>(items: readonly T[], ask: (item: T) => Promise<Answer>): Promise<Answer[]> =>
  mapConcurrently(items, limits.storeRequests, (item) => ask(item).catch(answerToFailure));

export function answerToFailure(error: unknown): Answer {
  if (error instanceof Unanswered) return noAnswer(error.message);
  throw error;
}

export const unreachable = (title: string, error: unknown): Unanswered =>
  new Unanswered(`${title} cannot be reached${/^\w+$/.test(codeOf(error) ?? '') ? ` (${codeOf(error)})` : ''}`);

export interface JsonReply {
  readonly status: number;
  /** Null unless it is JSON. */
  readonly body: Value;
}

/** A server that throttles is asked until the time is up, and one that fails this often. */
const attempts = 3;
const longestWaitSeconds = 5;

/** GET requests to one server. No redirect is followed, so the credentials go nowhere else. */
export class JsonServer {
  readonly #dispatcher: Agent | ProxyAgent;
  /** Once the server is down, nothing more is sent. */
  #failure: Unanswered | undefined;

  constructor(
    private readonly title: string,
    private readonly address: string,
    private readonly signal: AbortSignal,
    tls: buildConnector.BuildOptions = {},
  ) {
    if (!/^https?:\/\//.test(address) || !URL.canParse(address))
      throw new Unanswered(`the address of ${title} is not a URL`);
    const proxy = getProxyUrl(address);
    const timeout = limits.storeSilenceSeconds * 1000;
    const common = { headersTimeout: timeout, bodyTimeout: timeout, maxResponseSize: limits.fileBytes };
    this.#dispatcher = proxy
      ? new ProxyAgent({ ...common, uri: proxy, requestTls: tls })
      : new Agent({ ...common, connect: tls });
  }

  async get(
    path: readonly string[],
    query: Record<string, string>,
    headers: Record<string, string>,
  ): Promise<JsonReply> {
    // A URL parser would resolve these, and so let a manifest choose the endpoint.
    if (path.some((part) => /^\.{0,2}$/.test(part))) throw new Unanswered('a key is not a plain path');
    // Through bytes, since half of a surrogate pair cannot be encoded.
    const url = `${this.address.replace(/\/+$/, '')}/${path.map((part) => encodeURIComponent(Buffer.from(part).toString())).join('/')}`;
    for (let attempt = 1; ; attempt++) {
      if (this.#failure) throw this.#failure;
      try {
        const reply = await request(url, { query, headers, dispatcher: this.#dispatcher, signal: this.signal });
        const body = (await reply.body.json().catch(() => null)) as Value;
        const { statusCode: status } = reply;
        if (status >= 502 && attempt >= attempts) this.#failure = this.refusal({ status, body });
        if (status !== 429 && (status < 500 || attempt >= attempts)) return { status, body };
        const backoff = Math.min(longestWaitSeconds, 0.05 * 2 ** attempt) * (1 + Math.random());
        const seconds = Math.min(limits.storeAllSeconds, Number(reply.headers['retry-after']) || backoff);
        await setTimeout(seconds * 1000, undefined, { signal: this.signal });
      } catch (error) {
        this.#failure = this.signal.aborted ? new Unanswered(tooSlow) : unreachable(this.title, error);
      }
    }
  }

  refusal({ status }: JsonReply): Unanswered {
    const isDenied = status === 401 || status === 403;
    return new Unanswered(`${this.title} ${isDenied ? 'denied the request' : 'did not answer'} (HTTP ${status})`);
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}
