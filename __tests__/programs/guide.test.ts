import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { loadAll } from 'js-yaml';
import { expect, onTestFinished, test } from 'vitest';
import { startApiServer } from '../support/api-server';
import { externalSecret, manifest } from '../support/manifests';
import { cli, contentOf, directoryWith, dist, write } from '../support/repository';

const upstream = '../shared/upstream';

/** A release's CRDs without the conversion webhook, since no operator runs here. */
function crdsOf(operator, release) {
  const { releases } = JSON.parse(readFileSync(join(upstream, operator, 'index.json'), 'utf8'));
  return releases
    .find(({ version }) => version === release)
    .crds.map(({ file }) => (file.endsWith('.gz') ? gunzipSync : String)(readFileSync(join(upstream, operator, file))))
    .flatMap((bytes) => loadAll(bytes.toString()))
    .filter((crd) => crd?.kind === 'CustomResourceDefinition')
    .map((crd) => ({ ...crd, status: undefined, spec: { ...crd.spec, conversion: undefined } }));
}

/** A cluster, a checkout, and a shell in which the guide's lines are typed. */
async function stage(files) {
  const server = await startApiServer();
  onTestFinished(server.stop);
  const cwd = directoryWith(files);
  const shell = (script) => {
    // Each command sees the API as it is now, and the one download comes from a local copy.
    const prelude = `set -o pipefail; rm -rf "$KUBECACHEDIR"; secrets-preflight() { node '${join(dist, 'cli.js')}' "$@"; }\n`;
    const local = script.replace(/https:\/\/raw\.githubusercontent\.com\/\S+/, 'crds.txt');
    return spawnSync('bash', ['-c', prelude + local], { cwd, env: { ...server.env, HOME: cwd }, encoding: 'utf8' });
  };
  const run = (script) => {
    const { status, stdout, stderr } = shell(script);
    expect({ script, status, errors: stderr.match(/^error.*/gim) }).toEqual({ script, status: 0, errors: null });
    return stdout;
  };
  const stageCrds = (operator, release) => write(cwd, { 'crds.txt': contentOf(crdsOf(operator, release)) });
  const applyCrds =
    'kubectl apply --server-side --force-conflicts -f crds.txt && kubectl wait --for condition=Established crd --all && sleep 3';
  const guide = (...args) => JSON.parse(cli(cwd, ['guide', ...args, '--format', 'json']).stdout);
  const uids = (kinds) => run(`kubectl get ${kinds} -A -o 'jsonpath={.items[*].metadata.uid}'`).split(' ').sort();
  run('kubectl create namespace shop');
  return { cwd, shell, run, stageCrds, applyCrds, guide, uids };
}

test.skipIf(!existsSync(upstream))(
  'External Secrets goes from 0.4.4 to 2.9.0 and back to 0.15.1 by the printed steps',
  async () => {
    const provider = { aws: { service: 'SecretsManager', region: 'eu-west-1' } };
    const { shell, run, stageCrds, applyCrds, guide, uids } = await stage({
      'apps/store.yaml': manifest('external-secrets.io/v1alpha1', 'ClusterSecretStore', {
        name: 'vault',
        spec: { provider },
      }),
      'apps/db.yaml': externalSecret({
        version: 'v1alpha1',
        spec: { dataFrom: [{ key: 'all' }], target: { template: { data: { url: '{{ .password | toString }}' } } } },
      }),
      'apps/cache.yaml': externalSecret({ version: 'v1alpha1', name: 'cache', spec: { target: {} } }),
    });
    const kinds = 'externalsecrets,secretstores,clustersecretstores';
    stageCrds('external-secrets', '0.4.4');
    run(`${applyCrds} && kubectl apply -f apps`);
    const before = uids(kinds);
    expect(before).toHaveLength(3);
    stageCrds('external-secrets', '0.16.2');
    expect(shell('kubectl apply --server-side --force-conflicts --dry-run=server -f crds.txt').stderr).toContain(
      'storedVersions',
    );

    const follow = ({ stages, verify }, { converts }) => {
      for (const { where, title, steps } of stages) {
        for (const { commands } of steps) if (commands) run(commands.join('\n'));
        const release = /^(?:Upgrade|Go back) to (.*)/.exec(title)?.[1];
        if (release) stageCrds('external-secrets', release);
        if (release) run(applyCrds);
        else if (where === 'pull request' && converts) run('kubectl apply -f apps');
      }
      for (const { commands } of verify) run(commands.join('\n'));
      expect(uids(kinds)).toEqual(before);
    };
    follow(guide('external-secrets', '--from', '0.4.4', '--to', '2.9.0'), { converts: true });
    expect(JSON.parse(run('kubectl get externalsecret db -n shop -o json'))).toMatchObject({
      apiVersion: 'external-secrets.io/v1',
      spec: { dataFrom: [{ extract: { key: 'all' } }], target: { template: { engineVersion: 'v2' } } },
    });
    follow(guide('external-secrets', '--from', '2.9.0', '--to', '0.15.1'), { converts: false });
  },
);

test.skipIf(!existsSync(upstream))('sops-secrets-operator goes from 0.2.2 to 0.21.1 by the printed steps', async () => {
  const labels = { 'app.kubernetes.io/name': 'sops-secrets-operator' };
  const pod = { metadata: { labels }, spec: { containers: [{ name: 'operator', image: 'example.com/operator' }] } };
  const { run, stageCrds, applyCrds, guide, uids } = await stage({
    'plain.txt': manifest('isindir.github.com/v1alpha2', 'SopsSecret', {
      spec: { secretTemplates: [{ name: 'db', data: { password: 'example' } }] },
    }),
    'operator.txt': manifest('apps/v1', 'Deployment', {
      metadata: { labels },
      spec: { selector: { matchLabels: labels }, template: pod },
    }),
  });
  const key = 'export SOPS_AGE_KEY_FILE=$PWD/key.txt';
  run(
    `age-keygen -o key.txt && sops encrypt --age "$(age-keygen -y key.txt)" --encrypted-suffix Templates --input-type yaml --output-type yaml plain.txt > db.yaml`,
  );
  stageCrds('sops-secrets-operator', '0.2.2');
  run(`${applyCrds} && kubectl apply -f db.yaml -f operator.txt`);
  const before = uids('sopssecrets');

  stageCrds('sops-secrets-operator', '0.21.1');
  const { stages, verify } = guide('sops-secrets-operator', '--from', '0.2.2', '--to', '0.21.1');
  for (const { commands } of [...stages.flatMap(({ steps }) => steps), ...verify])
    if (commands) run([key, ...commands].join('\n'));

  expect(uids('sopssecrets')).toEqual(before);
  expect(run("kubectl get deployment db -n shop -o 'jsonpath={.spec.replicas}'")).toBe('0');
  expect(
    run(
      `${key}; kubectl get sopssecret db -n shop -o yaml | sops decrypt --ignore-mac --input-type yaml --output-type json /dev/stdin`,
    ),
  ).toMatch(/"stringData": \{\s*"password": "example"/);
});
