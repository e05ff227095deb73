import { readFileSync } from 'node:fs';
import { publicApiUrl } from './crd-download';

export interface PullRequest {
  readonly number: number;
  readonly head: { readonly sha: string };
  readonly base: { readonly sha: string };
}

interface Payload {
  readonly pull_request?: PullRequest;
  readonly merge_group?: { readonly base_sha: string };
  readonly before?: string;
  readonly repository?: { readonly default_branch?: string };
}

/** What started the run, and where. `context` of @actions/github has the same, but loads an HTTP client with it. */
export interface WorkflowEvent {
  readonly name: string;
  readonly payload: Payload;
  readonly sha: string;
  readonly repository: { readonly owner: string; readonly repo: string };
  readonly serverUrl: string;
  readonly apiUrl: string;
  readonly repositoryUrl: string;
  readonly runUrl: string | undefined;
  /** The workflow, the job and the step: the same on every run. */
  readonly step: readonly (string | undefined)[];
}

export function readEvent(env: NodeJS.ProcessEnv): WorkflowEvent {
  const [owner = '', repo = ''] = env.GITHUB_REPOSITORY?.split('/') ?? [];
  const serverUrl = (env.GITHUB_SERVER_URL || 'https://github.com').replace(/\/$/, '');
  const repositoryUrl = `${serverUrl}/${owner}/${repo}`;
  return {
    name: env.GITHUB_EVENT_NAME ?? 'manual',
    payload: env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {},
    sha: env.GITHUB_SHA ?? '',
    repository: { owner, repo },
    serverUrl,
    apiUrl: (env.GITHUB_API_URL || publicApiUrl).replace(/\/$/, ''),
    repositoryUrl,
    runUrl: env.GITHUB_RUN_ID && `${repositoryUrl}/actions/runs/${env.GITHUB_RUN_ID}`,
    step: [env.GITHUB_WORKFLOW, env.GITHUB_JOB, env.GITHUB_ACTION],
  };
}
