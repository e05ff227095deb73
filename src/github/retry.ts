import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../util/errors';

/** The part of Octokit's RequestError that matters here. It gives a failed connection the status 500. */
interface Failure {
  readonly status?: number;
  readonly response?: { readonly headers: Readonly<Record<string, string | undefined>> };
}

const failureOf = (error: unknown): Failure => (error instanceof Error && 'status' in error ? (error as Failure) : {});

const mostAttempts = 3;
const mostSecondsOfWaiting = 60;

/** How long GitHub wants us to wait, or undefined when the failure is not a rate limit. */
function rateLimitSeconds(error: unknown): number | undefined {
  const { status, response } = failureOf(error);
  const headers = response?.headers ?? {};
  if (status !== 403 && status !== 429) return undefined;
  if (headers['retry-after']) return Number(headers['retry-after']);
  if (headers['x-ratelimit-remaining'] === '0')
    return Math.max(1, Number(headers['x-ratelimit-reset']) - Date.now() / 1000);
  return status === 429 || /rate limit/i.test(messageOf(error)) ? 60 : undefined;
}

export const isNotFound = (error: unknown): boolean => failureOf(error).status === 404;

/** The token lacks a permission. GitHub answers 404 where it would not admit that the thing exists. */
export const isRefusal = (error: unknown): boolean =>
  [403, 404].includes(failureOf(error).status ?? 0) && rateLimitSeconds(error) === undefined;

export function describeFailure(error: unknown): string {
  const { status, response } = failureOf(error);
  if (rateLimitSeconds(error) !== undefined) return 'GitHub is rate limiting the token';
  return response ? `GitHub answered ${status}` : messageOf(error);
}

/**
 * Tries again after a rate limit or a 5xx. A write that fails with a 5xx may still have happened, so an `operation`
 * that must not repeat its write looks for it first.
 */
export async function withRetries<T>(operation: () => Promise<T>): Promise<T> {
  let waited = 0;
  for (let attempt = 1; ; attempt++) {
    try {
      return await operation();
    } catch (error) {
      const isServerError = (failureOf(error).status ?? 0) >= 500;
      const seconds = rateLimitSeconds(error) ?? (isServerError ? attempt : Infinity);
      waited += seconds;
      // A header that is not a number gives NaN, which is no time to wait either.
      const mayWait = waited <= mostSecondsOfWaiting;
      if (attempt === mostAttempts || !mayWait) throw error;
      await sleep(seconds * 1000);
    }
  }
}
