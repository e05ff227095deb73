import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { dist } from './repository';

/** An HTTP server on loopback that keeps a log of its requests. `handle` gets the body as text. */
export async function listen(handle) {
  const requests = [];
  async function serve(request, response) {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ method: request.method, url: request.url, headers: request.headers, body });
    await handle(request, response, body);
  }
  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  return { port, url: `http://127.0.0.1:${port}`, requests, close: () => server.close().closeAllConnections() };
}

export async function freePort() {
  const { port, close } = await listen(() => {});
  close();
  return port;
}

/** Waits for a program that was just started. */
export async function untilAnswering(url, program) {
  let failure;
  program.on('error', (error) => (failure = error));
  while (!(await fetch(url).catch(() => undefined))) {
    if (failure || program.exitCode !== null) throw failure ?? new Error(`${program.spawnfile} stopped`);
    await setTimeout(100);
  }
}

/** Runs the built CLI while this process goes on serving. */
export const cliAsync = (cwd, args, env = process.env) =>
  new Promise((resolve) => {
    const options = { cwd, env, maxBuffer: 1 << 28 };
    execFile(process.execPath, [join(dist, 'cli.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
