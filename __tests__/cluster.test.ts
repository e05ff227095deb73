import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readCluster } from '../src/cluster/read-cluster';
import { builtInOperators } from '../src/operators';
import { directoryWith } from './support/repository';

async function kubeconfigFor(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const cluster = { server: `http://127.0.0.1:${server.address().port}`, 'insecure-skip-tls-verify': true };
  return fileWith({
    'current-context': 'mock',
    contexts: [{ name: 'mock', context: { cluster: 'mock', user: 'mock' } }],
    clusters: [{ name: 'mock', cluster }],
    users: [{ name: 'mock', user: { token: 'dummy' } }],
  });
}

const fileWith = (config) => join(directoryWith({ config }), 'config');
const read = (kubeconfig, context?) => readCluster({ kubeconfig, context }, builtInOperators);

test('Secrets are asked for as metadata only, and a busy server is asked again', async () => {
  const accepts = [];
  const kubeconfig = await kubeconfigFor(({ url, headers }, response) => {
    const isFirstTry = url.startsWith('/api/v1/secrets') && accepts.push(headers.accept) === 1;
    response.writeHead(isFirstTry ? 429 : 200, { 'retry-after': '1' }).end('{}');
  });
  expect((await read(kubeconfig)).notChecked).toEqual([]);
  expect(accepts).toEqual(Array(2).fill('application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1'));
});

test.each([
  ['a web page', (_, response) => response.end('<html>'), 'does not answer like a Kubernetes API server'],
  ['an anonymous user', (_, response) => response.writeHead(403).end(), 'valid credentials'],
  ['silence', () => {}, 'no answer in 5 s'],
])('%s ends the run with its cause', async (_, answer, cause) => {
  await expect(read(await kubeconfigFor(answer))).rejects.toThrow(cause);
});

test('a wrong context names the right ones', async () => {
  await expect(read(await kubeconfigFor(() => {}), 'prod')).rejects.toThrow('no context "prod". Choose mock');
});

test('a broken kubeconfig is not quoted', async () => {
  const error = await read(fileWith('users:\n  - token: hunter2: [\n')).catch((thrown) => thrown);
  expect(error.message).toContain('is not valid');
  expect(error.message).not.toContain('hunter2');
});
