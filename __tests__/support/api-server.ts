import { spawn, spawnSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

async function freePorts(amount) {
  const servers = Array.from({ length: amount }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/**
 * A real kube-apiserver and etcd from PATH, on loopback. `users` get a token each and no rights; `flagsFor` adds
 * server flags, given the server's directory.
 */
export async function startApiServer({ users = [], flagsFor = (_directory) => [] } = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'apiserver-'));
  const file = (name, content) => {
    writeFileSync(join(directory, name), content);
    return join(directory, name);
  };
  const [client, peer, port] = await freePorts(3);
  const [clientUrl, peerUrl, url] = [
    `http://127.0.0.1:${client}`,
    `http://127.0.0.1:${peer}`,
    `https://127.0.0.1:${port}`,
  ];
  const tokens = Object.fromEntries(['admin', ...users].map((user) => [user, randomUUID()]));
  const tokenLines = Object.entries(tokens).map(([user, token]) =>
    [token, user, user, ...(user === 'admin' ? ['system:masters'] : [])].join(),
  );
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = file('signing.key', privateKey.export({ type: 'pkcs1', format: 'pem' }));
  const authority = join(directory, 'certs', 'apiserver.crt');

  const launch = (program, flags) => spawn(program, flags, { stdio: 'ignore' });
  const etcd = launch('etcd', [
    `--data-dir=${directory}/etcd`,
    '--unsafe-no-fsync',
    `--listen-client-urls=${clientUrl}`,
    `--advertise-client-urls=${clientUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
  ]);
  const server = launch('kube-apiserver', [
    `--etcd-servers=${clientUrl}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    `--secure-port=${port}`,
    '--endpoint-reconciler-type=none',
    '--service-cluster-ip-range=10.0.0.0/24',
    `--cert-dir=${directory}/certs`,
    `--token-auth-file=${file('tokens.csv', tokenLines.join('\n'))}`,
    '--authorization-mode=RBAC',
    `--service-account-issuer=${url}`,
    `--service-account-key-file=${key}`,
    `--service-account-signing-key-file=${key}`,
    ...flagsFor(directory),
  ]);

  const kubeconfigFor = (user, token = tokens[user]) =>
    file(
      `${user}.kubeconfig`,
      JSON.stringify({
        apiVersion: 'v1',
        kind: 'Config',
        'current-context': 'test',
        contexts: [{ name: 'test', context: { cluster: 'test', user } }],
        clusters: [{ name: 'test', cluster: { server: url, 'certificate-authority': authority } }],
        users: [{ name: user, user: { token } }],
      }),
    );
  const kubeconfig = kubeconfigFor('admin');
  const env = { ...process.env, KUBECONFIG: kubeconfig, KUBECACHEDIR: join(directory, 'cache') };
  const kubectl = (args, input) => spawnSync('kubectl', args, { env, input, encoding: 'utf8', maxBuffer: 1 << 28 });

  const stop = async () => {
    const running = [server, etcd].filter((child) => child.exitCode === null && child.signalCode === null);
    for (const child of running) child.kill('SIGKILL');
    await Promise.all(running.map((child) => once(child, 'exit')));
    rmSync(directory, { recursive: true, force: true });
  };

  for (let attempt = 0; attempt < 240 && server.exitCode === null; attempt++) {
    await sleep(500);
    if (kubectl(['get', '--raw=/readyz']).status === 0 && kubectl(['get', 'namespace', 'default']).status === 0) {
      return { directory, url, authority, tokens, env, kubeconfig, kubeconfigFor, kubectl, server, stop };
    }
  }
  await stop();
  throw new Error('kube-apiserver did not become ready');
}
