import { getOctokit } from '@actions/github';
import type { WorkflowEvent } from './event';

export interface Api {
  readonly octokit: ReturnType<typeof getOctokit>;
  readonly repository: WorkflowEvent['repository'];
}

const requestTimeout = 30_000;

export function connect({ apiUrl, repository }: WorkflowEvent, token: string): Api {
  const octokit = getOctokit(token, { baseUrl: apiUrl });
  octokit.hook.before('request', (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(requestTimeout) };
  });
  return { octokit, repository };
}
