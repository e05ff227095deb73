// Times `check --store` on 2,000 remote keys, against servers on loopback that take 20 ms for each request.
//   npm run bench:stores
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { devNull, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Report } from '../src/report/report';
import { writeFiles } from './corpora';

const [keys, delay, mostSeconds] = [2000, 20, 10];
const dist = resolve(process.env.PREFLIGHT_DIST ?? 'dist');

/** One key in a hundred is missing, so that a run which asks nothing cannot pass. */
const isMissing = (text: string): boolean => /key\d*99\b/.test(text);

function replyTo(url: string, body: string): [status: number, reply: object] {
  if (url.includes('/sys/')) return [200, { data: { path: 'secret/', type: 'kv', options: { version: '2' } } }];
  if (body.includes('ParameterFilters')) {
    const names = body.match(/[\w/]*key\d+/g) ?? [];
    return [200, { Parameters: names.filter((name) => !isMissing(name)).map((Name) => ({ Name, Version: 1 })) }];
  }
  if (isMissing(url + body))
    return [404, { errors: [], error: { status: 'NOT_FOUND' }, __type: 'ResourceNotFoundException' }];
  if (body) return [200, { VersionIdsToStages: { id: ['AWSCURRENT'] } }];
  if (url.includes('/projects/')) return [200, { versions: [{ name: 'versions/1', state: 'ENABLED' }] }];
  return [200, { data: { current_version: 1, subkeys: { password: null } } }];
}

let requests = 0;
const server = createServer((request, response) => {
  requests++;
  void Promise.all([request.toArray(), setTimeout(delay)]).then(([chunks]) => {
    const [status, reply] = replyTo(request.url ?? '', Buffer.concat(chunks).toString());
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const env = {
  PATH: process.env.PATH,
  VAULT_ADDR: address,
  VAULT_TOKEN: 'bench',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  AWS_ENDPOINT_URL: address,
  AWS_REGION: 'eu-west-1',
  AWS_ACCESS_KEY_ID: 'bench',
  AWS_SECRET_ACCESS_KEY: 'bench',
  METADATA_SERVER_DETECTION: 'none',
  CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER: address,
  CLOUDSDK_AUTH_ACCESS_TOKEN: 'bench',
};

const object = (kind: string, name: string, spec: object) =>
  JSON.stringify({ apiVersion: 'external-secrets.io/v1', kind, metadata: { name }, spec });

const providers = {
  Vault: { vault: { server: 'https://vault.example.com', path: 'secret' } },
  'AWS Secrets Manager': { aws: { service: 'SecretsManager', region: 'eu-west-1' } },
  'AWS Parameter Store': { aws: { service: 'ParameterStore', region: 'eu-west-1' } },
  'Google Secret Manager': { gcpsm: { projectID: 'shop' } },
};

const cwd = mkdtempSync(join(tmpdir(), 'bench-'));
const fetching = Array.from({ length: keys }, (_, index): [string, string] => [
  `apps/app${index}.json`,
  object('ExternalSecret', `app${index}`, {
    secretStoreRef: { kind: 'ClusterSecretStore', name: 'store' },
    data: [{ secretKey: 'password', remoteRef: { key: `key${index}` } }],
  }),
]);
writeFiles(cwd, new Map(fetching));
process.stdout.write('| Store | Requests | Seconds |\n|---|---|---|\n');
for (const [title, provider] of Object.entries(providers)) {
  writeFiles(cwd, new Map([['store.json', object('ClusterSecretStore', 'store', { provider })]]));
  const args = [join(dist, 'cli.js'), 'check', '--store', 'store', '--format', 'json', '--fail-on', 'never'];
  requests = 0;
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env, maxBuffer: 1 << 28 });
  const seconds = (performance.now() - start) / 1000;
  const { findings, notChecked } = JSON.parse(stdout) as Report;
  const found = findings.filter(({ rule }) => rule === 'remote-key-missing').length;
  if (found !== keys / 100 || notChecked.length) throw new Error(`${title}: ${found} keys were found missing`);
  process.stdout.write(`| ${title} | ${requests} | ${seconds.toFixed(1)} |\n`);
  if (seconds >= mostSeconds) process.exitCode = 1;
}
server.close().closeAllConnections();
rmSync(cwd, { recursive: true });
