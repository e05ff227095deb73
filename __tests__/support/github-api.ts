// A GitHub on loopback. It checks each request against GitHub's own OpenAPI description.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import Ajv from 'ajv';
import { expect, onTestFinished } from 'vitest';

export const token = 'ghs_token-for-tests';
export const actionsBot = { login: 'github-actions[bot]', type: 'Bot' };

const description = JSON.parse(
  readFileSync(createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json'), 'utf8'),
);
const parameterPattern = (name) => (name === 'path' ? '(.+)' : /_(id|number)$/.test(name) ? '(\\d+)' : '([^/]+)');
const operations = Object.entries(description.paths).flatMap(([template, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    method: method.toUpperCase(),
    pattern: new RegExp(`^${template.replace(/\{(\w+)\}/g, (_, name) => parameterPattern(name))}$`),
  })),
);
const ajv = new Ajv({ strict: false, validateFormats: false });

function complaintsAbout(operation, query, body) {
  const parameters = (operation.parameters ?? []).map((each) =>
    each.$ref ? description.components.parameters[each.$ref.split('/').at(-1)] : each,
  );
  const schema = operation.requestBody?.content['application/json'].schema;
  return [
    ...[...query.keys()].filter((name) => !parameters.some((each) => each.in === 'query' && each.name === name)),
    ...Object.keys(body ?? {}).filter((name) => !schema?.properties[name]),
    ...(schema && !ajv.validate(schema, body) ? [ajv.errorsText()] : []),
  ];
}

/**
 * `fault({ id, body }, earlier)` may answer in the server's place with `{ status, headers, message }`; `earlier` counts
 * that operation's earlier requests. With `afterEffect` the request takes effect all the same.
 */
export async function startGitHub({ prefix = '', viewer = actionsBot, fault = () => undefined } = {}) {
  const github = {
    url: '',
    apiUrl: '',
    /** The directory of the git repository that it serves, which needs the token. */
    origin: '',
    mergeBase: '',
    files: [],
    comments: [],
    reviewComments: [],
    annotations: [],
    requests: [],
    sent: (id) => github.requests.filter((request) => request.id === id),
  };
  const complaints = [];
  const tooLong = { status: 422, message: 'Validation Failed' };
  const annotate = ({ output }) => {
    if (output.annotations.length > 50) return tooLong;
    github.annotations.push(...output.annotations);
    return { json: { id: 1 } };
  };
  const handlers = {
    'issues/list-comments': () => ({ list: github.comments }),
    'issues/create-comment': ({ body }) => {
      if (body.length > 65_536) return tooLong;
      github.comments.push({ id: github.comments.length + 1, body, user: viewer });
      return { status: 201, json: github.comments.at(-1) };
    },
    'issues/update-comment': ({ body }, id) =>
      body.length > 65_536
        ? tooLong
        : {
            json: Object.assign(
              github.comments.find((each) => each.id === +id),
              { body },
            ),
          },
    'pulls/list-files': () => ({ list: github.files }),
    'pulls/list-review-comments': () => ({ list: github.reviewComments }),
    'pulls/create-review': ({ comments }) => ({ json: { id: github.reviewComments.push(...comments) } }),
    'checks/create': annotate,
    'checks/update': annotate,
    'repos/compare-commits-with-basehead': () => ({ json: { merge_base_commit: { sha: github.mergeBase } } }),
    'users/get-authenticated': () => (viewer.type === 'User' ? { json: viewer } : { status: 403 }),
    graphql: () => ({ json: { data: { viewer } } }),
  };

  function answer(method, url, body) {
    const path = url.pathname.startsWith(prefix) ? url.pathname.slice(prefix.length) : '';
    const operation = operations.find((each) => each.method === method && each.pattern.test(path));
    const id = path === '/graphql' ? 'graphql' : operation?.operationId;
    const wrong = operation ? complaintsAbout(operation, url.searchParams, body) : id ? [] : ['not in the API'];
    complaints.push(...wrong.map((complaint) => `${method} ${url.pathname}: ${complaint}`));
    const injected = fault({ id, body }, github.sent(id).length);
    github.requests.push({ id, body, path });
    if (injected && !injected.afterEffect) return injected;
    const result = handlers[id]?.(body, operation?.pattern.exec(path).at(-1)) ?? { status: 404 };
    return injected ?? (result.list ? pageOf(result.list, url) : result);
  }

  async function serve(request, response) {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const bytes = await buffer(request);
    if (url.pathname.startsWith('/git/')) return serveGit(github.origin, request, bytes, response);
    if (request.headers.authorization?.split(' ')[1] !== token) complaints.push(`${url.pathname}: no token`);
    const result = answer(request.method, url, bytes.length > 0 ? JSON.parse(bytes) : undefined);
    response.writeHead(result.status ?? 200, { 'content-type': 'application/json', ...result.headers });
    response.end(
      JSON.stringify(result.json ?? { message: result.message ?? 'Resource not accessible by integration' }),
    );
  }
  github.url = await listening(createServer((request, response) => void serve(request, response)));
  github.apiUrl = github.url + prefix;
  onTestFinished(() => expect(complaints).toEqual([]));
  return github;
}

/** Listens on loopback until the test ends, and gives the URL. */
export async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

function pageOf(list, url) {
  const [page, size] = [Number(url.searchParams.get('page') ?? 1), Number(url.searchParams.get('per_page') ?? 30)];
  url.searchParams.set('page', String(page + 1));
  return {
    json: list.slice((page - 1) * size, page * size),
    headers: page * size < list.length ? { link: `<${url.href}>; rel="next"` } : {},
  };
}

function serveGit(origin, request, input, response) {
  const given = request.headersDistinct.authorization ?? [];
  if (given.length > 1) return response.writeHead(400).end();
  if (given[0] !== `basic ${btoa(`x-access-token:${token}`)}`) return response.writeHead(401).end();
  const advertising = request.method === 'GET';
  response.setHeader('content-type', `application/x-git-upload-pack-${advertising ? 'advertisement' : 'result'}`);
  response.end(
    execFileSync('git', ['upload-pack', '--stateless-rpc', ...(advertising ? ['--advertise-refs'] : []), origin], {
      input,
      env: { ...process.env, GIT_PROTOCOL: 'version=2' },
    }),
  );
}
