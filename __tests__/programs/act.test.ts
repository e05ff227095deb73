import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commit, directoryWith, dist, git, repositoryWith } from '../support/repository';
import { outdated, pin } from '../support/workflow-run';

const workflow = `
on: pull_request
jobs:
  preflight:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        cluster: [prod]
    steps:
      - uses: actions/checkout@v7
      - id: preflight
        uses: ./.action
        with:
          comment: false
          suggestions: false
          fetch-crds: false
      - if: always()
        run: |
          echo "errors=\${{ steps.preflight.outputs.errors }}"
          git apply --stat "\${{ steps.preflight.outputs.patch-file }}"
          head -n 1 "\${{ steps.preflight.outputs.markdown-file }}"
`;

test('the Action runs under act, from a copy with no node_modules', () => {
  const cwd = repositoryWith({
    '.github/workflows/secrets.yml': workflow,
    '.action/action.yml': readFileSync('action.yml'),
    '.action/package.json': readFileSync('package.json'),
    'apps/db.yaml': outdated('db'),
    ...pin('0.16.2'),
  });
  cpSync(dist, join(cwd, '.action/dist'), { recursive: true });
  const [base, head] = [commit(cwd), commit(cwd, pin('0.17.0'))];
  git(cwd, 'remote', 'add', 'origin', `file://${cwd}`);
  const home = directoryWith({
    'event.json': JSON.stringify({ pull_request: { number: 1, base: { sha: base }, head: { sha: head } } }),
  });

  // act opens a socket towards a public address at start, and would ask gh for a token: hence no network, and a dummy.
  const isolated =
    '-n act pull_request -P ubuntu-latest=-self-hosted --no-cache-server --container-daemon-socket - --action-offline-mode -s GITHUB_TOKEN=dummy';
  const { status, stdout, stderr, error } = spawnSync(
    'unshare',
    [...isolated.split(' '), '-e', join(home, 'event.json')],
    {
      cwd,
      encoding: 'utf8',
      env: { PATH: process.env.PATH, HOME: home, ACT_DISABLE_VERSION_CHECK: '1' },
    },
  );
  expect(error).toBeUndefined();
  const log = stdout + stderr;
  expect(log).toContain('::error file=apps/db.yaml,line=1');
  expect(log).toMatch(/errors=1[^]*apps\/db\.yaml \|[^]*`cluster: prod`/);
  expect(status).toBe(1);
});
