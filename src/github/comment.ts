import { digest } from '../util/digest';
import { project } from '../util/project';
import type { GitHubApi } from './api';
import { isRefusal, withRetries } from './retry';

/** GitHub takes 65,536 characters. The rest is for the marker and the line about earlier findings. */
export const commentBytes = 65_000;

interface Comment {
  readonly pullNumber: number;
  readonly identity: string;
  readonly page: string;
  /** With nothing to say, an earlier comment is marked resolved and no new one is made. */
  readonly isClean: boolean;
}

export function keepComment(api: GitHubApi, { pullNumber, identity, page, isClean }: Comment): Promise<void> {
  const { octokit, repository } = api;
  const marker = `<!-- ${project.name} ${digest(identity).slice(0, 16)} -->\n`;
  const body = `${marker}${isClean ? '**Resolved.** What this comment reported earlier is gone.\n\n' : ''}${page}`;
  return withRetries(async () => {
    const earlier = await ownComment(api, pullNumber, marker).catch((error: unknown) => {
      // A token that cannot read comments is no fault while there is nothing to say.
      if (!isClean || !isRefusal(error)) throw error;
    });
    if (earlier && earlier.body?.trim() !== body.trim())
      await octokit.rest.issues.updateComment({ ...repository, comment_id: earlier.id, body });
    else if (!earlier && !isClean)
      await octokit.rest.issues.createComment({ ...repository, issue_number: pullNumber, body });
  });
}

/** Anyone can paste the marker, so the author has to be us as well. */
async function ownComment(api: GitHubApi, pullNumber: number, marker: string) {
  const { octokit, repository } = api;
  const comments = await octokit.paginate(octokit.rest.issues.listComments, {
    ...repository,
    issue_number: pullNumber,
    per_page: 100,
  });
  const marked = comments.filter(({ body }) => body?.startsWith(marker.trim()));
  const by = (login: string | undefined) => marked.find(({ user }) => login !== undefined && user?.login === login);
  const authors = marked.flatMap(({ user }) => user ?? []);
  return (
    by('github-actions[bot]') ??
    (authors.some(({ type }) => type !== 'Bot') ? by(await userLogin(api)) : undefined) ??
    (authors.some(({ type }) => type === 'Bot') ? by(await appLogin(api)) : undefined) ??
    // Where a server names no authors, the marker is all there is. A deleted account is `null`, and is not us.
    marked.find(({ user }) => user === undefined)
  );
}

function unlessRefused(error: unknown): undefined {
  if (!isRefusal(error)) throw error;
}

/** Only a personal token has a user. */
const userLogin = ({ octokit }: GitHubApi): Promise<string | undefined> =>
  octokit.rest.users.getAuthenticated().then(({ data }) => data.login, unlessRefused);

/** The REST API does not tell an app's installation token who it is. */
const appLogin = ({ octokit }: GitHubApi): Promise<string | undefined> =>
  octokit
    .graphql<{ viewer: { login: string } }>('{ viewer { login } }')
    .then(({ viewer }) => viewer.login.replace(/(?:\[bot\])?$/, '[bot]'), unlessRefused);
