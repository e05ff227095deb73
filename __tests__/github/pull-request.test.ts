import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { actionsBot, startGitHub } from '../support/github-api';
import { externalSecret } from '../support/manifests';
import { contentOf, git } from '../support/repository';
import { outdated, pin, pullRequest, runAction } from '../support/workflow-run';

const untouched = { ...pin('0.16.2'), 'apps/db.yaml': outdated('db'), 'apps/web.yaml': outdated('web') };

async function bump(options) {
  const github = await startGitHub(options);
  return { github, pull: pullRequest(github, untouched, pin('0.17.0')) };
}

test('a bump on a depth-1 merge commit: annotations, status, and still one comment after two runs', async () => {
  const { github, pull } = await bump();
  const { status, commands, summary } = await runAction(github, pull);
  expect(status).toBe(1);
  expect(commands.filter(({ name }) => name === 'error')).toMatchObject([
    { file: 'infra/eso.yaml', line: '10', title: 'This line breaks 2 files outside the diff' },
    { file: 'apps/db.yaml', line: '1' },
    { file: 'apps/web.yaml', line: '1' },
  ]);

  await runAction(github, pull);
  expect(github.comments).toHaveLength(1);
  for (const page of [summary, github.comments[0].body]) {
    expect(page).toContain('0.16.2 → 0.17.0');
    expect(page).toContain(`/acme/deploy/blob/${pull.head}/apps/db.yaml#L1`);
    expect(page).toContain('Upgrade guide');
    expect(page).toContain('+apiVersion: external-secrets.io/v1\n');
  }
});

test('sets every output that action.yml declares, and the patch applies', async () => {
  const { github, pull } = await bump();
  const { status, outputs } = await runAction(github, pull, { 'fail-on': 'never' });
  expect(status).toBe(0);
  expect(Object.keys(outputs)).toEqual(Object.keys(load(readFileSync('action.yml', 'utf8')).outputs));
  for (const name of ['json', 'markdown', 'sarif', 'junit', 'gitlab'])
    expect(readFileSync(outputs[`${name}-file`], 'utf8')).toContain('apps/db.yaml');
  git(pull.workspace, 'apply', outputs['patch-file']);
  expect((await runAction(github, pull)).outputs.errors).toBe('0');
});

test('apply-patch mends the work tree, and the verdict stays that of the commit', async () => {
  const { github, pull } = await bump();
  expect((await runAction(github, pull, { 'apply-patch': 'true' })).status).toBe(1);
  expect(git(pull.workspace, 'diff', '--name-only')).toBe('apps/db.yaml\napps/web.yaml');
  expect(readFileSync(join(pull.workspace, 'apps/db.yaml'), 'utf8')).toBe(contentOf(externalSecret()));
});

describe('the comment', () => {
  const clean = (github) => pullRequest(github, untouched, { 'README.md': 'Hello' });

  test('is made for a changed Secret with no finding, and opens with the verdict and the total', async () => {
    const github = await startGitHub();
    const pull = pullRequest(github, pin('0.17.0'), { 'a.yaml': externalSecret() });
    const { status, outputs, summary } = await runAction(github, pull);
    expect([status, outputs['secrets-changed']]).toEqual([0, '1']);
    for (const page of [github.comments[0].body, summary]) {
      expect(page).toMatch(/No new problems found\n\n\*\*Secrets:\*\* 1 to create\n/);
      expect(page).toContain(`/blob/${pull.head}/a.yaml#L1`);
    }
  });

  test('is not made when a Secret only moves to another file', async () => {
    const github = await startGitHub();
    const base = { ...pin('0.17.0'), 'a.yaml': externalSecret() };
    await runAction(github, pullRequest(github, base, { 'a.yaml': null, 'b.yaml': externalSecret() }));
    expect(github.comments).toEqual([]);
  });

  test('is not made for a plan alone when that is turned off, and the SARIF is written all the same', async () => {
    const github = await startGitHub();
    const { status, outputs } = await runAction(
      github,
      pullRequest(github, pin('0.17.0'), { 'a.yaml': externalSecret() }),
      { 'comment-on-plan': 'false' },
    );
    expect([status, github.comments, outputs['patch-file']]).toEqual([0, [], '']);
    expect(JSON.parse(readFileSync(outputs['sarif-file'], 'utf8')).runs[0].results).toEqual([]);
  });

  test('is found on a later page and marked resolved, while copies by others are left alone', async () => {
    const { github, pull } = await bump();
    await runAction(github, pull);
    const [own] = github.comments;
    const others = [
      { id: 500, body: own.body, user: { login: 'someone', type: 'User' } },
      { id: 501, body: own.body, user: { login: 'other[bot]', type: 'Bot' } },
      { id: 502, body: `Quoting: ${own.body}`, user: actionsBot },
      ...Array.from({ length: 250 }, (_, index) => ({ id: 600 + index, body: 'Looks good', user: actionsBot })),
    ];
    github.comments.unshift(...structuredClone(others));
    await runAction(github, clean(github));
    expect(own.body).toContain('Resolved');
    expect(github.comments).toEqual([...others, own]);

    github.comments.pop();
    await runAction(github, pull);
    expect(github.comments).toEqual([...others, expect.objectContaining({ user: actionsBot })]);
  });

  test.each([
    { login: 'deployer', type: 'User' },
    { login: 'our-app[bot]', type: 'Bot' },
  ])('is found again with the token of $login', async (viewer) => {
    const { github, pull } = await bump({ viewer });
    await runAction(github, pull);
    await runAction(github, clean(github));
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('Resolved') }]);
  });

  test('is kept apart for each job of a matrix', async () => {
    const { github, pull } = await bump();
    for (const cluster of ['prod', 'staging', 'prod'])
      await runAction(github, pull, { matrix: JSON.stringify({ cluster }, null, 2) });
    expect(github.comments.map(({ body }) => /cluster: \w+/.exec(body)[0])).toEqual([
      'cluster: prod',
      'cluster: staging',
    ]);
  });

  test('shows a change that silences the check', async () => {
    const github = await startGitHub();
    const silenced = {
      'a.yaml': outdated('a'),
      '.secrets-preflight.yml': { rules: { 'api-version-unserved': 'off' } },
    };
    const { status } = await runAction(github, pullRequest(github, pin('0.17.0'), silenced));
    expect(status).toBe(0);
    expect(github.comments[0].body).toMatch(/alters what is checked[^]*\.secrets-preflight\.yml/);
  });
});

test("annotates, links and suggests on the head's lines, only inside the diff, and only once", async () => {
  const github = await startGitHub();
  const filler = Array.from({ length: 10 }, (_, line) => `# ${line}\n`).join('');
  const added = `${filler}---\n` + contentOf([outdated('a'), outdated('b')]);
  const pull = pullRequest(
    github,
    { ...pin('0.16.2'), 'apps.yaml': filler, 'far.yaml': contentOf(outdated('far')) + filler },
    { ...pin('0.17.0'), 'apps.yaml': added, 'far.yaml': `${contentOf(outdated('far')) + filler}# edited\n` },
    { 'apps.yaml': `# three\n# more\n# lines\n${filler}` },
  );
  const lines = added.split('\n').flatMap((line, index) => (line.startsWith('apiVersion') ? index + 1 : []));

  const { commands } = await runAction(github, pull);
  await runAction(github, pull);
  expect(commands.filter(({ file }) => file === 'apps.yaml').map(({ line }) => Number(line))).toEqual(lines);
  expect(github.comments[0].body).toContain(`${pull.head}/apps.yaml#L${lines[0]})`);
  expect(github.sent('pulls/create-review')).toMatchObject([{ body: { commit_id: pull.head, event: 'COMMENT' } }]);
  const body = expect.stringContaining('```suggestion\napiVersion: external-secrets.io/v1\n```');
  expect(github.reviewComments).toEqual(lines.map((line) => ({ path: 'apps.yaml', line, side: 'RIGHT', body })));
});

test('a file name gives the runner no command', async () => {
  const github = await startGitHub();
  const file = '::warning::a,b%0A\n::notice::##[group].yaml';
  const { commands } = await runAction(github, pullRequest(github, pin('0.17.0'), { [file]: outdated('a') }));
  expect(commands.map(({ name }) => name)).toEqual(['error']);
});
