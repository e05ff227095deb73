import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, listen, untilAnswering } from './servers';
import { write } from './repository';

const helm = (cwd, ...args) => execFileSync('helm', args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** Packs charts, each given as its files, and serves them from a chart repository and a registry on loopback. */
export async function serveCharts(directory, charts) {
  const packed = join(directory, 'packed');
  mkdirSync(packed);
  for (const [index, files] of charts.entries()) {
    write(join(directory, `source-${index}`), files);
    helm(packed, 'package', `../source-${index}`);
  }
  const archives = readdirSync(packed);
  helm(packed, 'repo', 'index', '.');
  const repository = await listen((request, response) => {
    const path = join(packed, request.url);
    if (existsSync(path)) response.end(readFileSync(path));
    else response.writeHead(404).end();
  });

  const host = `127.0.0.1:${await freePort()}`;
  const config = { version: 0.1, storage: { inmemory: {} }, http: { addr: host } };
  writeFileSync(join(directory, 'registry.yml'), JSON.stringify(config));
  const registry = spawn('docker-registry', ['serve', join(directory, 'registry.yml')], { stdio: 'ignore' });
  await untilAnswering(`http://${host}/v2/`, registry);
  for (const archive of archives) helm(packed, 'push', '--plain-http', archive, `oci://${host}/charts`);

  async function digestOf(name, tag) {
    const headers = { accept: 'application/vnd.oci.image.manifest.v1+json' };
    return (await fetch(`http://${host}/v2/charts/${name}/manifests/${tag}`, { headers })).headers.get(
      'docker-content-digest',
    );
  }
  const close = () => [repository.close(), registry.kill()];
  return { url: repository.url, requests: repository.requests, registry: `${host}/charts`, digestOf, close };
}
