import { expect, test } from 'vitest';
import { crdDownload } from '../../src/github/crd-download';
import { startGitHub } from '../support/github-api';
import { externalSecret } from '../support/manifests';
import { outdated, pin, pullRequest, runAction } from '../support/workflow-run';

/** A pull request that adds broken resources, each with a fix that can be suggested. */
async function runWith(fault, resources = 1, inputs = {}) {
  const github = await startGitHub({ fault });
  const added = { 'apps.yaml': Array.from({ length: resources }, (_, index) => outdated(`app-${index}`)) };
  return { github, ...(await runAction(github, pullRequest(github, pin('0.17.0'), added), inputs)) };
}

const onComment =
  (answer, times) =>
  ({ id }, earlier) =>
    id === 'issues/create-comment' && earlier < times ? answer : undefined;
const readOnly = ({ body }) => (body ? { status: 403 } : undefined);

test('403, as on a fork: annotations and the summary remain, and each permission is named once', async () => {
  const { github, status, log, commands, summary } = await runWith(readOnly, 12);
  expect(status).toBe(1);
  expect(commands.map(({ name }) => name)).toEqual([...Array(10).fill('error'), 'warning']);
  for (const text of [log, summary]) {
    expect(text.match(/[\w-]+: write/g)).toEqual(['pull-requests: write', 'checks: write']);
    expect(text).toContain('2 more errors');
    expect(text).toContain('app-11');
  }
  expect(github.requests.filter(({ body }) => body)).toHaveLength(2);
});

test('403 does not fail a run that would pass', async () => {
  expect((await runWith(readOnly, 1, { 'fail-on': 'never' })).status).toBe(0);
});

test('422 on the review leaves the comment and the verdict', async () => {
  const { github, status, log } = await runWith(({ id }) =>
    id === 'pulls/create-review' ? { status: 422 } : undefined,
  );
  expect([status, github.comments.length, github.sent('pulls/create-review').length]).toEqual([1, 1, 1]);
  expect(log).toContain('Could not write the suggestions: GitHub answered 422');
});

test.each([429, 403])('%i with retry-after is tried again', async (status) => {
  const { github, log } = await runWith(onComment({ status, headers: { 'retry-after': '0' } }, 2));
  expect([github.sent('issues/create-comment').length, github.comments.length]).toEqual([3, 1]);
  expect(log).not.toContain('Could not');
});

test('a limit that ends in an hour is not waited for, and is not blamed on permissions', async () => {
  const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 3600) };
  const { github, status, log } = await runWith(onComment({ status: 403, headers }, 9));
  expect([status, github.sent('issues/create-comment').length]).toEqual([1, 1]);
  expect(log).toContain('rate limiting');
  expect(log).not.toContain('pull-requests: write');
});

test('a 500 that made the comment after all does not lead to a second one', async () => {
  const { github } = await runWith(onComment({ status: 500, afterEffect: true }, 1));
  expect([github.sent('issues/list-comments').length, github.comments.length]).toEqual([2, 1]);
});

test('a lasting 500 is given up on', async () => {
  const { github, status, summary } = await runWith(onComment({ status: 500 }, 9));
  expect([status, github.sent('issues/create-comment').length]).toEqual([1, 3]);
  expect(summary).toContain('GitHub answered 500');
});

test('3,500 findings stay within every limit, with true totals', async () => {
  const { github, log, commands, summary, outputs } = await runWith(undefined, 3500);
  expect([outputs.errors, commands.length]).toEqual(['3500', 10]);
  expect(log).toContain('3490 more errors');
  expect(new Set(github.annotations.map(({ start_line }) => start_line)).size).toBe(1000);
  expect(github.reviewComments).toHaveLength(30);
  expect(github.comments[0].body).toMatch(/3500 new errors[^]*Shortened to fit/);
  expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024);
  expect(summary).toContain('app-3499');
});

test('the CRDs of a release newer than the catalog are asked for, and the comment says when there are none', async () => {
  const github = await startGitHub();
  const pull = pullRequest(github, { ...pin('2.0.0'), 'db.yaml': externalSecret() }, pin('99.0.0'));
  await runAction(github, pull, { 'fetch-crds': 'false' });
  expect(github.sent('repos/get-content')).toEqual([]);

  expect((await runAction(github, pull)).status).toBe(0);
  expect(github.sent('repos/get-content')[0].path).toMatch(/^\/repos\/external-secrets\/external-secrets\//);
  expect(github.comments[0].body).toContain('could not be downloaded');
});

test.each([
  ['https://api.github.com', true],
  ['http://127.0.0.1:8080/api/v3', true],
  ['https://github.example.com/api/v3', false],
  ['https://api.acme.ghe.com', false],
  ['https://127.0.0.1.example.com', false],
])('the CRD download under %s gets the token: %s', (apiUrl, trusted) => {
  const download = crdDownload(apiUrl, 'token');
  expect([download.apiUrl, download.token]).toEqual(trusted ? [apiUrl, 'token'] : [undefined, undefined]);
});
