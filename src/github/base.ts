import { UsageError } from '../util/errors';
import { askGit } from '../tree/git';
import { mergeBaseOf, parentsOf } from '../tree/revision';
import type { Api } from './api';
import type { PullRequest, WorkflowEvent } from './event';
import { commitOf, fetchCommit, obtain, type Remote } from './remote';
import { withRetries } from './retry';

/** The commit to compare with, or why there is none. */
export type Base = { readonly commit: string } | { readonly whyNot: string };

export interface History extends Remote {
  /** Undefined when the files are not in a git repository. */
  readonly head: string | undefined;
  readonly api: () => Promise<Api | undefined>;
}

/** How many commits back a shallow checkout looks for a merge base by itself. */
const searchDepth = 250;

export async function findBase(event: WorkflowEvent, history: History, asked: string | undefined): Promise<Base> {
  const { pull_request: pullRequest, merge_group: mergeGroup } = event.payload;
  if (asked) return { commit: await baseOfRef(history, asked) };
  if (!history.head) return { whyNot: 'the checkout is not a repository that git can read' };
  if (pullRequest) return baseOfPullRequest(history, pullRequest, event.sha);
  if (mergeGroup) return obtained(history, mergeGroup.base_sha);
  if (event.name === 'push') return baseOfPush(history, event);
  return { whyNot: `a \`${event.name}\` run is not about a change` };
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
    if (first && second === head.sha && (await isAncestor(root, candidate))) return obtained(history, first);
  }
  if (!(await holdsChange(history, pullRequest))) return { whyNot: 'the checkout is not this pull request' };
  const commit = await mergeBase(history, base.sha, head.sha);
  return commit ? obtained(history, commit) : { whyNot: 'the merge base could not be found' };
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
