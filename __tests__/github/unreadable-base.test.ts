import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startGitHub } from '../support/github-api';
import { externalSecret } from '../support/manifests';
import { git } from '../support/repository';
import { deployment, podSpec } from '../support/secrets';
import { pullRequest, runAction } from '../support/workflow-run';

async function deletion(fault) {
  const github = await startGitHub({ fault });
  const files = {
    'db.yaml': externalSecret(),
    'web.yaml': deployment(podSpec({ envFrom: [{ secretRef: { name: 'db' } }] })),
  };
  return { github, run: pullRequest(github, files, { 'db.yaml': null }) };
}

test('a checkout that belongs to another user, as in a container job, still gets its base', async () => {
  const { github, run } = await deletion();
  git(run.workspace, 'fetch', '--quiet', '--depth=1', 'origin', run.base);
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_NOSYSTEM: '1' };
  expect(await runAction(github, run, {}, env)).toMatchObject({
    status: 1,
    log: expect.stringContaining('secret-deleted'),
  });
});

test.each([
  ['the checkout is no repository', ({ workspace }) => rmSync(join(workspace, '.git'), { recursive: true })],
  ['the base cannot be fetched', ({ workspace }) => git(workspace, 'remote', 'remove', 'origin')],
])('a pull request does not pass when %s', async (_, damage) => {
  const { github, run } = await deletion();
  damage(run);
  expect(await runAction(github, run)).toMatchObject({ status: 2, log: expect.stringContaining('Without the base') });
});

test('rendered files need no repository', async () => {
  const { github, run } = await deletion();
  rmSync(join(run.workspace, '.git'), { recursive: true });
  expect((await runAction(github, run, { rendered: 'true' })).status).toBe(0);
});
