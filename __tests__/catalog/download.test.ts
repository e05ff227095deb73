import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { crdDownload } from '../../src/github/crd-download';
import { item, itemCrd, text, verdicts, version } from '../support/crds';
import { checkFiles, contentOf, directoryWith } from '../support/repository';

const directory = '/repos/1Password/onepassword-operator/contents/config/crd/bases';
const answers = {
  [`${directory}?ref=v99.0.0`]: JSON.stringify([{ name: 'item.yaml' }, { name: 'README.md' }]),
  [`${directory}/item.yaml?ref=v99.0.0`]: contentOf(itemCrd([version('v1', { fields: { note: text() } })])),
};
const github = ({ url }, response) => response.writeHead(url in answers ? 200 : 404).end(answers[url]);

async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.headers.authorization);
    answer(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

const run = (fetchCrds, release = '99.0.0') =>
  checkFiles(
    { 'new.yaml': item({ note: 'a' }), 'typo.yaml': item({ nope: 'a' }, { name: 'other' }) },
    {
      operators: { 'onepassword-operator': release },
      fetchCrds: fetchCrds && { token: 'dummy', cacheDirectory: directoryWith(), ...fetchCrds },
    },
  );

function expectNearest(report, reason) {
  expect(verdicts(report, 'unknown-field')).toEqual(['warning refused new.yaml', 'warning refused typo.yaml']);
  expect(report.notChecked).toMatchObject([{ reason: expect.stringMatching(reason) }]);
}

test('a release newer than the catalog is judged by its own CRDs, which are then cached', async () => {
  const { url, requests } = await serve(github);
  const cacheDirectory = directoryWith();
  for (const _ of ['downloaded', 'cached']) {
    const report = await run({ apiUrl: url, cacheDirectory });
    expect(verdicts(report, 'unknown-field')).toEqual(['error refused typo.yaml']);
    expect(report.notChecked).toEqual([]);
    expect(requests).toEqual(['Bearer dummy', 'Bearer dummy']);
  }

  writeFileSync(join(cacheDirectory, readdirSync(cacheDirectory)[0]), '["cut sho');
  expect((await run({ apiUrl: url, cacheDirectory })).notChecked).toEqual([]);
  expect(requests).toHaveLength(4);
});

test('a recorded release needs no download', async () => {
  const { url, requests } = await serve(github);
  await run({ apiUrl: url }, '1.12.0');
  expect(requests).toEqual([]);
});

test('unless asked, it judges by the nearest release and says so', async () => {
  expectNearest(await run(undefined), /99\.0\.0 is newer than the catalog, so .* nearest release/);
});

test.each([
  ['no such tag', (_, response) => response.writeHead(404).end(), /no CRD at the tag v99\.0\.0/],
  ['the rate limit', (_, response) => response.writeHead(403, { 'x-ratelimit-remaining': '0' }).end(), /rate limit/],
  ['no answer', () => {}, /did not answer in time/],
  ['a page that is no listing', (_, response) => response.end('<html>'), /could not be downloaded/],
  [
    'a CRD that does not parse',
    (request, response) =>
      request.url.includes('.yaml') ? response.end(`${answers[request.url]}a: [`) : github(request, response),
    /could not be downloaded/,
  ],
])('after %s it does the same', async (_, answer, reason) => {
  expectNearest(await run({ apiUrl: (await serve(answer)).url, timeoutMs: 2000 }), reason);
});

test('the token does not follow a redirect to another origin', async () => {
  const other = await serve(github);
  const api = await serve(({ url }, response) => response.writeHead(302, { location: other.url + url }).end());
  expect((await run({ apiUrl: api.url })).notChecked).toEqual([]);
  expect(other.requests).toEqual([undefined, undefined]);
});

test('on GitHub Enterprise Server it asks the public API, without the token', async () => {
  const standIn = await serve(github);
  const hosts = [];
  const toStandIn = (address, init) => {
    const { host, pathname, search } = new URL(address);
    hosts.push(host);
    return fetch(standIn.url + pathname + search, init);
  };
  await run({ token: undefined, ...crdDownload('https://github.example.com/api/v3', 'dummy'), fetch: toStandIn });
  expect(hosts).toEqual(['api.github.com', 'api.github.com']);
  expect(standIn.requests).toEqual([undefined, undefined]);
});
