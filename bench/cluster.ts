// Times `check --cluster` on a bump, against a real API server with 5,000 live objects and a Secret for each.
// It needs etcd, kube-apiserver and kubectl on PATH. Usage: npx tsx bench/cluster.ts [DIST]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { join, resolve } from 'node:path';
import { catalogOf } from '../src/catalog/catalog';

// The test helpers have no type annotations, so they stay out of the type check.
const support = (name: string) => import(`../__tests__/support/${name}.ts`);
const [{ startApiServer }, { externalSecretsAt }, { shippedCrd }, { externalSecret, helmRelease, secret }] =
  await Promise.all([support('api-server'), support('cluster'), support('crds'), support('manifests')]);

const [objects, rounds, connections] = [5000, 5, 8];
const cli = resolve(process.argv[2] ?? 'dist', 'cli.js');
const server = await startApiServer();
const agent = new Agent({ ca: readFileSync(server.authority), keepAlive: true, maxSockets: connections });

const create = (path: string, object: unknown) =>
  new Promise<void>((done, fail) => {
    const headers = { authorization: `Bearer ${server.tokens.admin}`, 'content-type': 'application/json' };
    request(server.url + path, { method: 'POST', agent, headers }, (response) => {
      response.resume();
      if (response.statusCode === 201) done();
      else fail(new Error(`${path}: ${response.statusCode}`));
    })
      .on('error', fail)
      .end(JSON.stringify(object));
  });

async function fillCluster(): Promise<unknown[]> {
  const crd = shippedCrd(catalogOf('external-secrets'), 'external-secrets.io', 'ExternalSecret', '0.15.1');
  await create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd);
  await create('/apis/apps/v1/namespaces/default/deployments', externalSecretsAt('0.15.1'));
  server.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
  const names = Array.from({ length: objects }, (_, index) => ({ name: `db-${index}`, namespace: 'default' }));
  const manifests = names.map((named) => externalSecret({ ...named, version: 'v1beta1' }));
  await Promise.all([
    ...manifests.map((each) => create('/apis/external-secrets.io/v1beta1/namespaces/default/externalsecrets', each)),
    ...names.map((named) => create('/api/v1/namespaces/default/secrets', secret({ ...named, stringData: { a: 'b' } }))),
  ]);
  return manifests;
}

/** Half of the objects are in Git, and the work tree bumps the operator. */
function makeRepository(manifests: readonly unknown[]): string {
  const cwd = join(server.directory, 'repository');
  const write = (name: string, ...documents: unknown[]) =>
    writeFileSync(join(cwd, name), documents.map((each) => `---\n${JSON.stringify(each)}\n`).join(''));
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], { cwd });
  mkdirSync(cwd);
  write('secrets.yaml', ...manifests.slice(0, objects / 2));
  write('eso.yaml', helmRelease('external-secrets', '0.15.1'));
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'base');
  write('eso.yaml', helmRelease('external-secrets', '0.17.0'));
  return cwd;
}

function measure(cwd: string) {
  const printUsage =
    'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';
  const args = ['check', '--base', 'HEAD', '--format', 'json', '--cluster', '--kubeconfig', server.kubeconfig];
  const start = performance.now();
  const run = spawnSync(process.execPath, ['--import', printUsage, cli, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 1) throw new Error(`The check exited ${run.status}: ${run.stderr}`);
  const { findings } = JSON.parse(run.stdout) as { findings: { rule: string }[] };
  const live = findings.filter(({ rule }) => rule === 'live-object-breaks').length;
  if (live !== objects / 2) throw new Error(`The check found ${live} of the objects that are not in Git.`);
  if (!run.stderr.startsWith('{')) throw new Error(`The check wrote to standard error: ${run.stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(run.stderr) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

try {
  const cwd = makeRepository(await fillCluster());
  const runs = Array.from({ length: rounds }, () => measure(cwd));
  const median = (figure: keyof (typeof runs)[number]) =>
    (runs.map((run) => run[figure]).sort((a, b) => a - b)[rounds >> 1] ?? 0).toFixed(1);
  const peak = Math.max(...runs.map(({ megabytes }) => megabytes)).toFixed(0);
  console.log(`${objects} live objects, Node ${process.version}, medians of ${rounds} runs:`);
  console.log(`${median('seconds')} s, ${median('cpuSeconds')} s of CPU, at most ${peak} MB`);
} finally {
  agent.destroy();
  await server.stop();
}
