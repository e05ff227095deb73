import { HttpClient } from '@actions/http-client';
import { type RequestInit, fetch as undiciFetch } from 'undici';

/** Node's own `fetch` ignores the runner's `https_proxy` and `no_proxy`. */
export const proxiedFetch: typeof fetch = (input, init) => {
  const url = input instanceof Request ? input.url : input.toString();
  const dispatcher = new HttpClient().getAgentDispatcher(url);
  // The same interfaces, declared twice: by undici and by Node's typings.
  return undiciFetch(url, { ...(init as RequestInit), dispatcher }) as Promise<Response>;
};
