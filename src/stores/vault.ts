import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isList, isMapping, listAt, type Mapping, mappingAt, textAt, valueAt } from '../manifests/value';
import { cached } from '../util/collections';
import { askEach, type JsonReply, JsonServer, Unanswered } from './http';
import type { Answer, StoreClient, VaultSecret } from './remote-secret';

/** OpenBao reads its own variables first, and then Vault's. */
const setting = (name: string): string | undefined =>
  (process.env[`BAO_${name}`] || process.env[`VAULT_${name}`])?.trim() || undefined;

export const vaultAddress = (): string | undefined => setting('ADDR');

function fileNamedBy(name: string): Buffer | undefined {
  const path = setting(name);
  if (path && !existsSync(path)) throw new Unanswered(`the file in VAULT_${name} does not exist`);
  return path === undefined ? undefined : readFileSync(path);
}

export const askVault: StoreClient<VaultSecret> = async (secrets, signal) => {
  const tokenFile = join(homedir(), '.vault-token');
  const address = vaultAddress();
  if (!address) throw new Unanswered('neither VAULT_ADDR nor BAO_ADDR is set');
  const token = setting('TOKEN') ?? (existsSync(tokenFile) ? readFileSync(tokenFile, 'utf8').trim() : undefined);
  const server = new JsonServer('Vault', address, signal, {
    ca: fileNamedBy('CACERT'),
    cert: fileNamedBy('CLIENT_CERT'),
    key: fileNamedBy('CLIENT_KEY'),
    ...(/^(?:1|t|true)$/i.test(setting('SKIP_VERIFY') ?? '') && { rejectUnauthorized: false }),
  });
  const vault = new Vault(server, token);
  return askEach(secrets, (secret) => vault.ask(secret)).finally(() => server.close());
};

interface VaultEngine {
  readonly mount: readonly string[];
  readonly isVersioned: boolean;
}

const partsOf = (path: string): string[] => path.split('/').filter(Boolean);

/** The API: developer.hashicorp.com/vault/api-docs/secret/kv. */
class Vault {
  readonly #replies = new Map<string, Promise<JsonReply>>();

  constructor(
    private readonly server: JsonServer,
    /** A Vault Agent adds its own. */
    private readonly token: string | undefined,
  ) {}

  async ask(secret: VaultSecret): Promise<Answer> {
    const path = partsOf(secret.key);
    const { mount, isVersioned } = await this.#engineAt(path, secret);
    if (!isVersioned) return this.#listed(path, secret);
    const [endpoint, ...name] = path.slice(mount.length);
    if (endpoint === 'metadata' || endpoint === 'subkeys') throw new Unanswered('a key names the metadata of a secret');
    if (endpoint !== 'data' || !name.length) return { state: 'absent' };
    if (!/^\d*$/.test(secret.version ?? '')) throw new Unanswered('a version is not a number');

    const version = Number(secret.version) ? secret.version : undefined;
    const [metadata, subkeys] = await Promise.all([
      this.#get([...mount, 'metadata', ...name], secret),
      this.#get([...mount, 'subkeys', ...name], secret, version ? { version } : {}),
    ]);
    const fields = valueAt(subkeys.body, 'data', 'subkeys');
    const newest = valueAt(metadata.body, 'data', 'current_version');
    const current = typeof newest === 'number' ? String(newest) : undefined;
    if (subkeys.status === 200 && isMapping(fields)) return { state: 'present', current, fields };
    if (isNotFound(metadata)) return { state: 'absent' };
    if (current === undefined) throw this.server.refusal(metadata);
    const held = valueAt(metadata.body, 'data', 'versions', version ?? current);
    return { state: isMapping(held) ? stateOf(held) : 'unversioned', current };
  }

  /** Asked before any other request: on another engine, or below another mount, the same path could return a value. */
  async #engineAt(path: readonly string[], secret: VaultSecret): Promise<VaultEngine> {
    const reply = await this.#mountReply(path, secret);
    const { path: mount, type, options } = mappingAt(reply.body, 'data');
    if (reply.status === 403) throw new Unanswered('Vault has no such mount, or the token may not use it');
    if (reply.status !== 200 || typeof mount !== 'string') throw this.server.refusal(reply);
    if (type !== 'kv' && type !== 'generic') throw new Unanswered('a key is not in a key-value engine');
    return { mount: partsOf(mount), isVersioned: textAt(options, 'version') === '2' };
  }

  /** Most mounts are one word, and then all their keys share a request. */
  async #mountReply(path: readonly string[], secret: VaultSecret): Promise<JsonReply> {
    const ask = (length: number) => this.#get(['sys', 'internal', 'ui', 'mounts', ...path.slice(0, length)], secret);
    let reply = await ask(1);
    for (let length = 2; reply.status === 403 && length < Math.min(path.length, 6); length++) reply = await ask(length);
    return reply;
  }

  /** Version 1 of the engine has no metadata, but lists the names in a folder. */
  async #listed(path: readonly string[], secret: VaultSecret): Promise<Answer> {
    const reply = await this.#get(path.slice(0, -1), secret, { list: 'true' });
    if (reply.status !== 200 && !isNotFound(reply)) throw this.server.refusal(reply);
    return { state: listAt(reply.body, 'data', 'keys').includes(path.at(-1) ?? '') ? 'present' : 'absent' };
  }

  #get(path: readonly string[], secret: VaultSecret, query: Record<string, string> = {}): Promise<JsonReply> {
    const namespace = secret.namespace ?? setting('NAMESPACE');
    if (namespace && !/^[\w/-]+$/.test(namespace)) throw new Unanswered('a namespace is not a plain path');
    const headers = {
      'x-vault-request': 'true',
      ...(this.token && { 'x-vault-token': this.token }),
      ...(namespace && { 'x-vault-namespace': namespace }),
    };
    return cached(this.#replies, JSON.stringify([path, query, namespace]), () =>
      this.server.get(['v1', ...path], query, headers),
    );
  }
}

/** Vault says so with an empty list of errors. A proxy's own 404 is no answer. */
function isNotFound({ status, body }: JsonReply): boolean {
  const errors = valueAt(body, 'errors');
  return status === 404 && isList(errors) && !errors.length;
}

/** `delete_version_after` puts a time of deletion in the future. */
const stateOf = (version: Mapping): 'deleted' | 'present' =>
  version.destroyed === true || Date.parse(textAt(version, 'deletion_time') ?? '') <= Date.now()
    ? 'deleted'
    : 'present';
