import { askGit, git } from '../tree/git';

/** The `origin` of a checkout. */
export interface Remote {
  readonly root: string;
  readonly serverUrl: string;
  readonly token: string | undefined;
}

export const commitOf = (root: string, ref: string): Promise<string | undefined> =>
  askGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);

/** Whether the commit is in the checkout, after fetching it if need be. */
export const obtain = async (remote: Remote, commit: string): Promise<boolean> =>
  Boolean((await commitOf(remote.root, commit)) ?? (await fetchCommit(remote, commit)));

/** The commit that `ref` names on the remote, once it is fetched. A full clone stays full. */
export async function fetchCommit(remote: Remote, ref: string, depth = 1): Promise<string | undefined> {
  const { root, serverUrl, token } = remote;
  const shallow = (await askGit(root, ['rev-parse', '--is-shallow-repository'])) === 'true';
  const options = [
    '--quiet',
    '--no-tags',
    '--no-recurse-submodules',
    '--no-auto-gc',
    ...(shallow ? [`--depth=${depth}`] : []),
  ];
  // The checkout may hold credentials of its own, for a repository that our token cannot read.
  for (const credentials of token ? [authorization(serverUrl, token), {}] : [{}]) {
    try {
      await git(root, ['fetch', ...options, '--end-of-options', 'origin', ref], { ...giveUpOnStall, ...credentials });
      return await commitOf(root, 'FETCH_HEAD');
    } catch {
      // The caller says what it had to do without the commit.
    }
  }
  return undefined;
}

const giveUpOnStall = { GIT_HTTP_LOW_SPEED_LIMIT: '1', GIT_HTTP_LOW_SPEED_TIME: '60' };

/** In the environment the token is in no file and on no command line, and git sends it to this server alone. */
function authorization(serverUrl: string, token: string): NodeJS.ProcessEnv {
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const key = `http.${new URL(serverUrl).origin}/.extraheader`;
  return {
    GIT_CONFIG_COUNT: String(first + 2),
    // An empty value clears the header that actions/checkout may have left. GitHub refuses a request with two.
    [`GIT_CONFIG_KEY_${first}`]: key,
    [`GIT_CONFIG_VALUE_${first}`]: '',
    [`GIT_CONFIG_KEY_${first + 1}`]: key,
    [`GIT_CONFIG_VALUE_${first + 1}`]: `AUTHORIZATION: basic ${btoa(`x-access-token:${token}`)}`,
  };
}
