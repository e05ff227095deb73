import { mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listening, startGitHub, token } from '../support/github-api';
import { commit, directoryWith, git } from '../support/repository';
import { checkOut, outdated, pin, pullRequest, runAction } from '../support/workflow-run';

/** One broken file in the base, one that lands there meanwhile, and one in the change. */
async function change(options) {
  const github = await startGitHub(options);
  const pull = pullRequest(
    github,
    { ...pin('0.17.0'), 'old.yaml': outdated('old') },
    { 'new.yaml': outdated('new') },
    { 'theirs.yaml': outdated('theirs') },
  );
  return { github, pull, run: (changes, ...rest) => runAction(github, { ...pull, ...changes }, ...rest) };
}

const blamed = ({ commands }) => commands.filter(({ name }) => name === 'error').map(({ file }) => file);
const everything = ['new.yaml', 'old.yaml', 'theirs.yaml'];

describe('pull_request', () => {
  test("compares with the test merge's first parent, not the payload's base", async () => {
    const { pull, run } = await change();
    const result = await run();
    expect(blamed(result)).toEqual(['new.yaml']);
    expect(result.outputs).toMatchObject({ base: pull.base, errors: '1', existing: '2', resources: '3' });
    expect(git(pull.workspace, 'status', '--porcelain')).toBe('');
  });

  test('asks GitHub for the merge base when the head itself is checked out', async () => {
    const { pull, run } = await change();
    const payload = { pull_request: { ...pull.payload.pull_request, base: { sha: pull.base } } };
    const result = await run({ workspace: checkOut(pull.origin, pull.head), payload });
    expect([blamed(result), result.outputs.base]).toEqual([['new.yaml'], pull.start]);
  });

  test('fetches more history for the merge base when GitHub cannot be asked', async () => {
    const { pull, run } = await change();
    const payload = { pull_request: { ...pull.payload.pull_request, base: { sha: pull.base } } };
    const result = await run({ workspace: checkOut(pull.origin, pull.head), payload }, { token: '' });
    expect([blamed(result), result.outputs.base]).toEqual([['new.yaml'], pull.start]);
    expect(result.log).toContain('With no token, the run leaves out the comment');
  });

  test('takes the token from the environment when no input gives one', async () => {
    const { github, run } = await change();
    await run({}, { token: '' }, { GITHUB_TOKEN: token });
    expect(github.comments).toHaveLength(1);
  });

  test('finds its comment again on a server that names no authors', async () => {
    const { github, run } = await change();
    await run();
    delete github.comments[0].user;
    await run();
    expect(github.comments).toHaveLength(1);
  });

  test('still finds the base after an earlier step has committed', async () => {
    const { pull, run } = await change();
    commit(pull.workspace, { 'notes.txt': 'generated' });
    expect((await run()).outputs.base).toBe(pull.base);
  });

  test.each([
    ['no credentials', false],
    ['credentials', true],
  ])('fetches from a private repository when the checkout left %s', async (_, persisted) => {
    const { github, pull, run } = await change();
    git(pull.workspace, 'remote', 'set-url', 'origin', `${github.url}/git/deploy`);
    const header = `AUTHORIZATION: basic ${btoa(`x-access-token:${token}`)}`;
    if (persisted) git(pull.workspace, 'config', `http.${github.url}/.extraheader`, header);
    const config = readFileSync(join(pull.workspace, '.git/config'), 'utf8');
    const result = await run();
    expect(result.outputs.base).toBe(pull.base);
    expect(readFileSync(join(pull.workspace, '.git/config'), 'utf8')).toBe(config);
    expect(result.log).not.toContain(token);
  });

  test('stops when the base cannot be fetched', async () => {
    const { github, pull, run } = await change();
    git(pull.workspace, 'remote', 'set-url', 'origin', `${github.url}/git/deploy`);
    // The token is for the server of the run alone, so this remote does not get it.
    const result = await run({}, {}, { GITHUB_SERVER_URL: github.url.replace('127.0.0.1', 'localhost') });
    expect(result).toMatchObject({ status: 2, log: expect.stringMatching(/Without the base.*fetched/) });
  });

  test.each([{}, { 'working-directory': 'deploy' }, { paths: 'deploy' }])(
    'names files from the root of a checkout in a subdirectory, with %j',
    async (inputs) => {
      const { pull, run } = await change();
      const workspace = directoryWith();
      mkdirSync(join(workspace, 'deploy'));
      checkOut(pull.origin, pull.sha, join(workspace, 'deploy'));
      expect(blamed(await run({ workspace }, inputs))).toEqual(['new.yaml']);
    },
  );
});

describe('pull_request_target', () => {
  const event = 'pull_request_target';

  test('refuses the default checkout, which has none of the change', async () => {
    const { github, pull, run } = await change();
    const result = await run({ event, sha: pull.base, workspace: checkOut(pull.origin, pull.base) });
    expect(result.status).toBe(2);
    expect(result.commands).toMatchObject([{ name: 'error', message: expect.stringContaining('none of the pull') }]);
    expect(github.requests).toEqual([]);
  });

  test('judges a checkout of the change, but runs nothing from it', async () => {
    const { run } = await change();
    expect(blamed(await run({ event }))).toEqual(['new.yaml']);
    for (const input of ['render', 'pull-charts'])
      expect((await run({ event }, { [input]: 'true' })).log).toContain('turn render and pull-charts off');
    const { status, log } = await run({ event }, { cluster: 'true', kubeconfig: 'ci/kubeconfig' });
    expect([status, log]).toEqual([2, expect.stringContaining('could edit a kubeconfig')]);
  });
});

test("merge_group compares with the queue's base, and has no pull request to comment on", async () => {
  const { github, pull, run } = await change();
  const result = await run({ event: 'merge_group', payload: { merge_group: { base_sha: pull.base } } });
  expect([result.status, blamed(result), github.requests]).toEqual([1, ['new.yaml'], []]);
});

describe('push', () => {
  const repository = { default_branch: 'main' };

  test('compares with the commit before it', async () => {
    const { pull, run } = await change();
    const result = await run({ event: 'push', payload: { before: pull.start, repository } });
    expect(blamed(result)).toEqual(['new.yaml', 'theirs.yaml']);
  });

  test.each([
    ['a new branch', '0'.repeat(40)],
    ['a force push', 'f'.repeat(40)],
  ])('compares %s with where it left the default branch, or else judges everything', async (_, before) => {
    const { github, pull, run } = await change();
    const push = { event: 'push', payload: { before, repository }, workspace: checkOut(pull.origin, pull.head) };
    expect(blamed(await run(push))).toEqual(['new.yaml']);

    github.mergeBase = pull.head;
    const result = await run(push);
    expect(blamed(result)).toEqual(['new.yaml', 'old.yaml']);
    expect(result.summary).toContain('no base');
  });
});

test.each(['schedule', 'workflow_dispatch'])('%s judges everything and says so', async (event) => {
  const { run } = await change();
  const result = await run({ event, payload: {} });
  expect([result.status, blamed(result), result.outputs.base]).toEqual([1, everything, '']);
  expect(result.summary).toContain('no base');
});

test('the input base is fetched when the checkout lacks it', async () => {
  const { pull, run } = await change();
  const result = await run({ event: 'workflow_dispatch', payload: {} }, { base: 'origin/main' });
  expect(result.outputs.base).toBe(pull.base);
});

test('keeps the path of an Enterprise Server API, and goes through the proxy', async () => {
  const { github, run } = await change({ prefix: '/api/v3' });
  const { port } = new URL(github.url);
  let tunnels = 0;
  const proxy = createServer().on('connect', (_request, client) => {
    tunnels++;
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    const server = connect(Number(port), '127.0.0.1');
    for (const socket of [client, server]) socket.on('error', () => {});
    client.pipe(server).pipe(client);
  });
  // The mock's own address, spelt so that the toolkit does not exempt it from the proxy as loopback.
  const env = { GITHUB_API_URL: `http://[::ffff:127.0.0.1]:${port}/api/v3`, http_proxy: await listening(proxy) };
  await run({}, { 'fetch-crds': 'false' }, env);
  expect(tunnels).toBeGreaterThan(0);
  expect(github.comments[0].body).toContain(`(${github.url}/acme/deploy/blob/`);
});

test.each([
  [{ 'fail-on': 'eror' }, 'fail-on takes error, warning or never'],
  [{ render: 'yes' }, 'render takes true or false'],
  [{ operator: 'external-secrets' }, 'ID=RELEASE'],
  [{ paths: 'nowhere' }, 'nowhere does not exist'],
  [{ base: 'nowhere' }, 'not a commit here or on origin'],
])('%j cannot run, and one line says why', async (inputs, reason) => {
  const { run } = await change();
  const { status, log } = await run({}, inputs);
  expect([status, log.trim().split('\n')]).toEqual([2, [expect.stringContaining(reason)]]);
});

test('a workspace without a checkout cannot pass', async () => {
  const { status, log } = await runAction(await startGitHub(), { workspace: directoryWith(), event: 'push' });
  expect([status, log]).toEqual([2, expect.stringContaining('Run actions/checkout')]);
});
