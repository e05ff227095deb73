import { getOctokit } from '@actions/github';
import type { WorkflowEvent } from './event';

export interface GitHubApi {
  readonly octokit: ReturnType<typeof getOctokit>;
  readonly repository: WorkflowEvent['repository'];
  /** A workflow's `permissions` have no say over a personal token. */
  readonly isPersonal: boolean;
}

const requestTimeout = 30_000;

export function connect({ apiUrl, repository }: WorkflowEvent, token: string): GitHubApi {
  const octokit = getOctokit(token, { baseUrl: apiUrl });
  octokit.hook.before('request', (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(requestTimeout) };
  });
  // https://docs.github.com/authentication/keeping-your-account-and-data-secure/about-authentication-to-github#githubs-token-formats
  return { octokit, repository, isPersonal: /^(?:ghp|github_pat)_/.test(token) };
}
