import { GoogleAuth } from 'google-auth-library';
import { listAt, textAt, type Value } from '../manifests/value';
import { cached } from '../util/collections';
import { askEach, type JsonReply, JsonServer, Unanswered } from './http';
import type { Answer, GoogleSecret, StoreClient } from './remote-secret';

const title = 'Google Secret Manager';

/** The variables are gcloud's. Without a token in them, the Application Default Credentials are used. */
export const askGoogle: StoreClient<GoogleSecret> = async (secrets, signal) => {
  const address = process.env.CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER || 'https://secretmanager.googleapis.com';
  const server = new JsonServer(title, address, signal);
  const headers = await credentials();
  const lists = new Map<string, Promise<Value[] | undefined>>();

  /** Undefined when the secret does not exist. */
  async function versionsAt(path: readonly string[]): Promise<Value[] | undefined> {
    const versions: Value[] = [];
    let pageToken: string | undefined;
    do {
      const reply = await server.get(path, { pageSize: '1000', ...(pageToken && { pageToken }) }, headers);
      if (!isFound(reply, server)) return undefined;
      versions.push(...listAt(reply.body, 'versions'));
      pageToken = textAt(reply.body, 'nextPageToken');
    } while (pageToken);
    return versions.sort((a, b) => Number(numberOf(b)) - Number(numberOf(a)));
  }

  async function ask(secret: GoogleSecret): Promise<Answer> {
    const { version = 'latest', skipsDisabled } = secret;
    const path = [...pathOf(secret, address), 'versions'];
    // Nothing else can be a name. A colon would choose another method, such as `:access`.
    if (!/^[\w-]{1,255}$/.test(secret.key)) return { state: 'absent' };
    if (!/^[\w-]+$/.test(version)) return { state: 'unversioned' };
    const versions = await cached(lists, path.join('/'), () => versionsAt(path));
    if (!versions) return { state: 'absent' };

    const newest = (skipsDisabled && versions.find((each) => textAt(each, 'state') === 'ENABLED')) || versions[0];
    let found = version === 'latest' ? newest : versions.find((each) => numberOf(each) === version);
    if (version !== 'latest' && !/^\d+$/.test(version)) {
      const reply = await server.get([...path, version], {}, headers);
      found = isFound(reply, server) ? reply.body : undefined;
    }
    return {
      state: found ? (states[textAt(found, 'state') ?? ''] ?? 'present') : 'unversioned',
      current: numberOf(newest),
    };
  }
  return askEach(secrets, ask).finally(() => server.close());
};

const states: Readonly<Record<string, 'disabled' | 'deleted'>> = { DISABLED: 'disabled', DESTROYED: 'deleted' };

const numberOf = (version: Value | undefined): string | undefined => textAt(version, 'name')?.split('/').at(-1);

function pathOf({ project: stated, location, key }: GoogleSecret, address: string): string[] {
  const project = stated ?? (process.env.GOOGLE_CLOUD_PROJECT || process.env.CLOUDSDK_CORE_PROJECT);
  if (!project) throw new Unanswered('neither the store nor GOOGLE_CLOUD_PROJECT names a project');
  // Each location has an address of its own, which does not know the secrets of the others.
  const host = new URL(address).hostname;
  if (host.endsWith('.googleapis.com') && /^secretmanager\.([\w-]+)\.rep\./.exec(host)?.[1] !== location)
    throw new Unanswered("CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER does not name the store's location");
  return ['v1', 'projects', project, ...(location ? ['locations', location] : []), 'secrets', key];
}

function isFound(reply: JsonReply, server: JsonServer): boolean {
  if (reply.status === 404 && textAt(reply.body, 'error', 'status') === 'NOT_FOUND') return false;
  if (reply.status !== 200 || reply.body === null) throw server.refusal(reply);
  return true;
}

async function credentials(): Promise<Record<string, string>> {
  const token = process.env.CLOUDSDK_AUTH_ACCESS_TOKEN;
  if (token) return { authorization: `Bearer ${token}` };
  try {
    // Without a project the library would go looking for one, though each request names its own.
    const auth = new GoogleAuth({ scopes: 'https://www.googleapis.com/auth/cloud-platform', projectId: '-' });
    return Object.fromEntries(await auth.getRequestHeaders());
  } catch {
    throw new Unanswered('the environment has no working credentials for Google');
  }
}
