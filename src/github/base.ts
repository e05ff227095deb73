import { messageOf, UsageError } from '../util/errors';
import { askGit, git } from '../tree/git';
import { mergeBaseOf, parentsOf } from '../tree/revision';
import type { GitHubApi } from './api';
import type { PullRequest, WorkflowEvent } from './event';
import { commitOf, fetchCommit, obtain, type Remote } from './remote';
import { withRetries } from './retry';

/** The commit to compare with, or why there is none. */
export type Base = { readonly commit: string } | { readonly whyNot: string };

export interface History extends Remote {
  /** Undefined when the files are not in a git repository. */
  readonly head: string | undefined;
  /** The files are a build's output, which may well lie outside any repository. */
  readonly isRendered?: boolean;
  readonly api: () => Promise<GitHubApi | undefined>;
}

/** How many commits back a shallow checkout looks for a merge base by itself. */
const searchDepth = 250;

/**
 * In a container job the checkout belongs to another user, and git refuses to read it. actions/checkout lifts that for
 * its own step only (its input `set-safe-directory`), and this does the same for ours.
 */
export function trustWorkspace(env: NodeJS.ProcessEnv): void {
  if (!env.GITHUB_WORKSPACE) return;
  const index = Number(env.GIT_CONFIG_COUNT) || 0;
  env.GIT_CONFIG_COUNT = String(index + 1);
  env[`GIT_CONFIG_KEY_${index}`] = 'safe.directory';
  env[`GIT_CONFIG_VALUE_${index}`] = env.GITHUB_WORKSPACE;
}

export async function findBase(event: WorkflowEvent, history: History, asked: string | undefined): Promise<Base> {
  const { pull_request: pullRequest, merge_group: mergeGroup } = event.payload;
  if (asked) return { commit: await baseOfRef(history, asked) };
  if (!history.head) {
    const whyNot = 'the checkout is not a repository that git can read';
    if (!(pullRequest ?? mergeGroup) || history.isRendered) return { whyNot };
    const words = await git(history.root, ['rev-parse', 'HEAD']).then(() => 'it has no commit', messageOf);
    return needed({
      whyNot: `${whyNot} (${words}). Install git before actions/checkout runs, or set \`rendered\` if the files are a build's output`,
    });
  }
  if (pullRequest) return baseOfPullRequest(history, pullRequest, event.sha);
  if (mergeGroup) return needed(await obtained(history, mergeGroup.base_sha));
  if (event.name === 'push') return baseOfPush(history, event);
  return { whyNot: `a \`${event.name}\` run is not about a change` };
}

/** For a change that is about to be merged. What it deletes shows only against its base. */
function needed(base: Base): Base {
  if ('commit' in base) return base;
  throw new UsageError(`Without the base a deleted Secret would pass, and ${base.whyNot}.`);
}

/** Whether the checkout has the pull request's changes. */
export async function holdsChange({ root, head }: History, pullRequest: PullRequest): Promise<boolean> {
  const { sha } = pullRequest.head;
  return head !== undefined && ((await parentsOf(root, head)).includes(sha) || isAncestor(root, sha));
}

const isAncestor = async (root: string, commit: string): Promise<boolean> =>
  (await askGit(root, ['merge-base', '--is-ancestor', '--end-of-options', commit, 'HEAD'])) !== undefined;

const obtained = async (history: History, commit: string): Promise<Base> =>
  (await obtain(history, commit))
    ? { commit }
    : { whyNot: `\`${commit.slice(0, 7)}\` could not be fetched (the token needs \`contents: read\`)` };

/** The payload's `base.sha` can be older than the test merge, and would blame the change for other people's commits. */
async function baseOfPullRequest(history: History, pullRequest: PullRequest, eventSha: string): Promise<Base> {
  const { root } = history;
  const { head, base } = pullRequest;
  // An earlier step may have committed on top of the test merge.
  for (const candidate of ['HEAD', eventSha]) {
    const [first, second] = await parentsOf(root, candidate);
    if (first && second === head.sha && (await isAncestor(root, candidate)))
      return needed(await obtained(history, first));
  }
  if (!(await holdsChange(history, pullRequest))) return { whyNot: 'the checkout is not this pull request' };
  const commit = await mergeBase(history, base.sha, head.sha);
  return needed(
    commit
      ? await obtained(history, commit)
      : { whyNot: 'the merge base could not be found. Check out with `fetch-depth: 0`' },
  );
}

async function baseOfPush(history: History, { payload }: WorkflowEvent): Promise<Base> {
  const { before = '0', repository } = payload;
  const isNew = /^0+$/.test(before);
  if (!isNew && (await obtain(history, before))) return { commit: before };
  // For a new branch, or after a force push, the change is what the branch adds to the default one.
  const trunk = repository?.default_branch;
  const commit = trunk && (await mergeBase(history, trunk, history.head, `origin/${trunk}`));
  if (commit && commit !== history.head) return obtained(history, commit);
  return { whyNot: isNew ? 'the branch or tag is new' : 'the commit before the push could not be fetched' };
}

async function baseOfRef(history: History, ref: string): Promise<string> {
  const { root, head } = history;
  if (!head) throw new UsageError('The input base needs a git repository. Install git before actions/checkout runs.');
  const tip = (await commitOf(root, ref)) ?? (await fetchCommit(history, ref.replace(/^origin\//, '')));
  if (!tip) throw new UsageError(`The base ${ref} is not a commit here or on origin. Check the name.`);
  const commit = await mergeBase(history, tip, head);
  if (commit && (await obtain(history, commit))) return commit;
  throw new UsageError(`The merge base of ${ref} and the checkout cannot be found. Check out with fetch-depth: 0.`);
}

/** From the checkout if it has the history, from GitHub otherwise, and failing that from more history. */
async function mergeBase(history: History, base: string, head = 'HEAD', localBase = base): Promise<string | undefined> {
  const inCheckout = (ref: string) => mergeBaseOf(history.root, ref).catch(() => undefined);
  const known = (await inCheckout(localBase)) ?? (await mergeBaseOnGitHub(history, base, head));
  if (known) return known;
  const tip = await fetchCommit(history, base, searchDepth);
  return tip && (await fetchCommit(history, head, searchDepth)) && inCheckout(tip);
}

async function mergeBaseOnGitHub(history: History, base: string, head: string): Promise<string | undefined> {
  const api = await history.api();
  if (!api) return undefined;
  const request = { ...api.repository, basehead: `${base}...${head}`, per_page: 1 };
  return withRetries(() => api.octokit.rest.repos.compareCommitsWithBasehead(request))
    .then(({ data }) => data.merge_base_commit.sha)
    .catch(() => undefined);
}
