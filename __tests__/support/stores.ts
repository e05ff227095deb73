import { devNull } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { manifest } from './manifests';
import { listen } from './servers';

/** Variables that point every store at one loopback server, and keep the libraries from looking anywhere else. */
export const storeEnvironment = (url) => ({
  VAULT_ADDR: url,
  VAULT_TOKEN: 'test-token',
  VAULT_NAMESPACE: '',
  BAO_ADDR: '',
  BAO_TOKEN: '',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  AWS_PROFILE: '',
  AWS_ENDPOINT_URL: url,
  AWS_REGION: 'eu-west-1',
  AWS_ACCESS_KEY_ID: 'testing',
  AWS_SECRET_ACCESS_KEY: 'testing',
  METADATA_SERVER_DETECTION: 'none',
  CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER: url,
  CLOUDSDK_AUTH_ACCESS_TOKEN: 'test-token',
});

export const storeWith = (provider, name = 'store') =>
  manifest('external-secrets.io/v1', 'ClusterSecretStore', { name, spec: { provider } });

export const fetching = (spec, name = 'db') =>
  manifest('external-secrets.io/v1', 'ExternalSecret', {
    name,
    namespace: 'shop',
    spec: { secretStoreRef: { kind: 'ClusterSecretStore', name: 'store' }, ...spec },
  });

export const fetchingKey = (remoteRef, more = {}) =>
  fetching({ data: [{ secretKey: 'password', remoteRef }], ...more });

export const sendJson = (response, status, body, headers = {}) =>
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));

/**
 * The read-only part of Google Secret Manager v1, after its discovery document. `secrets` has the states of each one's
 * versions, the oldest first, or a status to refuse with. A page holds two versions, and every `throttle`th request gets 429.
 */
export function googleMock(secrets, { aliases = {}, throttle = 0, delay = 0 } = {}) {
  const statuses = {
    400: 'INVALID_ARGUMENT',
    401: 'UNAUTHENTICATED',
    403: 'PERMISSION_DENIED',
    404: 'NOT_FOUND',
    429: 'RESOURCE_EXHAUSTED',
  };
  let requests = 0;
  return listen(async (request, response) => {
    const refuse = (code) => sendJson(response, code, { error: { code, message: 'Refused.', status: statuses[code] } });
    const { pathname, searchParams } = new URL(request.url, 'http://mock');
    const [, parent, id, wanted] =
      /^\/v1\/(projects\/shop\/secrets\/([\w-]+))\/versions(?:\/([\w-]+))?$/.exec(pathname) ?? [];
    await setTimeout(delay);
    if (request.headers.authorization !== 'Bearer test-token') return refuse(401);
    if (throttle && requests++ % throttle === 0) return refuse(429);
    if (!parent) return refuse(403);
    if (!Array.isArray(secrets[id])) return refuse(secrets[id] ?? 404);
    const versions = secrets[id].map((state, index) => ({ name: `${parent}/versions/${index + 1}`, state }));
    if (wanted) {
      const version = versions[(aliases[wanted] ?? wanted) - 1];
      return version ? sendJson(response, 200, version) : refuse(404);
    }
    const start = Number(searchParams.get('pageToken'));
    return sendJson(response, 200, {
      ...(versions.length && { versions: versions.toReversed().slice(start, start + 2), totalSize: versions.length }),
      ...(start + 2 < versions.length && { nextPageToken: String(start + 2) }),
    });
  });
}
