import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { catalogOf } from '../../src/catalog/catalog';
import { builtInOperators } from '../../src/operators';
import { startApiServer } from '../support/api-server';
import { shippedCrd } from '../support/crds';
import { clusterStore, oldResources } from '../support/hand-overs';
import { manifest } from '../support/manifests';
import { cli, commit, directoryWith, dist, repositoryWith } from '../support/repository';

/*
 * The API server and its garbage collector are real, and the guide's lines are typed into a shell as printed. No operator
 * runs: the test makes each Secret as the old one does, and adopts it as External Secrets does.
 */
let server;
let collector;

const kubectl = (args, input) => {
  const { status, stdout, stderr } = server.kubectl(args, input && JSON.stringify(input));
  expect(status, stderr).toBe(0);
  return stdout;
};
const list = (items) => ({ apiVersion: 'v1', kind: 'List', items });
const create = (object) => JSON.parse(kubectl(['create', '-f', '-', '-o', 'jsonpath={"["}{.metadata}{"]"}'], object));
const operatorOf = ({ apiVersion, kind }) =>
  builtInOperators.find(({ kinds }) => kinds[apiVersion.split('/')[0]]?.includes(kind));

beforeAll(async () => {
  server = await startApiServer();
  const crdOf = (id, group, kind) => shippedCrd(catalogOf(id), group, kind, catalogOf(id).releases.at(-1));
  const olds = Object.values(oldResources).flatMap(({ resource }) =>
    resource.kind === 'Secret' ? [] : crdOf(operatorOf(resource).id, resource.apiVersion.split('/')[0], resource.kind),
  );
  const news = ['ExternalSecret', 'SecretStore', 'PushSecret'].map((kind) =>
    crdOf('external-secrets', 'external-secrets.io', kind),
  );
  kubectl(['create', '-f', '-'], list([...olds, ...news]));
  kubectl(['wait', '--for', 'condition=Established', 'crd', '--all']);
  const flags = [
    `--kubeconfig=${server.kubeconfig}`,
    '--controllers=garbagecollector',
    '--leader-elect=false',
    '--secure-port=0',
  ];
  collector = spawn('kube-controller-manager', flags, { stdio: 'ignore' });
}, 240_000);

afterAll(async () => {
  if (collector?.kill('SIGKILL')) await once(collector, 'exit');
  await server?.stop();
});

/** An old resource with its Secret, as its operator leaves them. Gives the Secret's UID. */
function deploy(resource, namespace, name) {
  const isSecret = resource.kind === 'Secret';
  const hasFinalizer = resource.kind === 'SecretDefinition';
  const finalizers = hasFinalizer ? ['secret.finalizer.secrets-manager.tuenti.io'] : undefined;
  const [owner] = isSecret ? [] : create({ ...resource, metadata: { namespace, name, finalizers } });
  const { apiVersion, kind } = resource;
  const ownerReferences = owner && !hasFinalizer ? [{ apiVersion, kind, name, uid: owner.uid, controller: true }] : [];
  const stringData = { password: 'correct-horse', ...(kind === 'AWSSecret' && { AWSVersionId: '1' }) };
  return create(manifest('v1', 'Secret', { namespace, name, metadata: { ownerReferences }, stringData }))[0].uid;
}

function operatorDeployment(resource, namespace) {
  const labels = { app: 'operator' };
  const containers = [{ name: 'operator', image: `example.com/${operatorOf(resource).distribution.images[0]}:1` }];
  const spec = {
    replicas: 2,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  };
  return manifest('apps/v1', 'Deployment', { namespace, name: 'operator', spec });
}

const shellIn = (cwd, lines) =>
  spawnSync(
    'bash',
    ['-c', [`secrets-preflight() { '${process.execPath}' '${join(dist, 'cli.js')}' "$@"; }`, ...lines].join('\n')],
    {
      cwd,
      env: { ...server.env, HOME: directoryWith() },
      encoding: 'utf8',
    },
  );

/** Each step has to succeed, as someone who watches would see to. */
const typed = (steps) => steps.flatMap(({ commands }) => (commands ? [...commands, '[ $? = 0 ] || exit 1'] : []));
const uidOf = (namespace, kind, name) =>
  kubectl(['get', kind, '-n', namespace, name, '-o', 'jsonpath={.metadata.uid}']);

const readyPushSecrets = `kubectl() {
  [ "$1" != wait ] || command kubectl patch "$2" "$3" "$4" --subresource status --type merge -p '{"status":{"conditions":[{"type":"Ready","status":"True"}]}}'
  command kubectl "$@"
}`;

test.each(Object.keys(oldResources))(
  '%s hands its Secret over and takes it back, and the UID stays',
  (from) => {
    const { resource, patch } = oldResources[from];
    const namespace = from;
    const inBase = { ...resource, metadata: { name: 'db' } };
    const cwd = repositoryWith({
      'store.yaml': clusterStore,
      'base/kustomization.yaml': { resources: ['db.yaml'] },
      'base/db.yaml': inBase,
      'prod/kustomization.yaml': { namespace, resources: ['../base'], patches: patch && [{ path: 'patch.yaml' }] },
      ...(patch && { 'prod/patch.yaml': { ...inBase, spec: patch } }),
    });
    const hasOperator = resource.kind !== 'Secret';
    kubectl(['create', 'namespace', namespace]);
    if (hasOperator) create(operatorDeployment(resource, namespace));
    const uid = deploy(resource, namespace, 'db');
    deploy(resource, namespace, 'of-another-team');

    const guide = JSON.parse(
      cli(cwd, ['guide', 'external-secrets', '--from', from, '--to', '2.9.0', '--format', 'json']).stdout,
    );
    for (const { steps } of guide.stages.filter(({ where }) => where === 'pull request')) {
      const made = shellIn(cwd, [...typed(steps), "sed -i 's/replace-me/filled-in/' base/db.yaml"]);
      expect(made.status, made.stderr).toBe(0);
      const checked = cli(cwd, ['check', '--base', 'HEAD', '--operator', 'external-secrets=2.9.0']);
      expect(checked.status, checked.stdout).toBe(0);
      if (steps.some(({ commands }) => commands)) commit(cwd);
    }

    const adopt = `kubectl patch secret -n ${namespace} db --type merge -p '{"data":{"AWSVersionId":null},"metadata":{"ownerReferences":[{"apiVersion":"external-secrets.io/v1","kind":"ExternalSecret","name":"db","controller":true,"uid":"'"$(kubectl get externalsecrets.external-secrets.io -n ${namespace} db -o 'jsonpath={.metadata.uid}')"'"}]}}'`;
    const [compare] = guide.verify;
    const { status, stdout, stderr } = shellIn(cwd, [
      readyPushSecrets,
      ...typed(guide.stages.at(-1).steps),
      'kubectl apply --kustomize prod || exit 1',
      'echo EARLY',
      ...typed([compare]),
      'echo ADOPTING',
      adopt,
      'echo LATE',
      ...typed([compare]),
      'echo BACK',
      ...typed(guide.rollBack),
    ]);
    expect(status, stdout + stderr).toBe(0);
    expect(/EARLY\n(.*)ADOPTING/s.exec(stdout)[1]).toBe(`${namespace}/db is not taken over\n`);
    expect(/LATE\n(.*)BACK/s.exec(stdout)[1]).toBe(
      resource.kind === 'AWSSecret' ? `${namespace}/db AWSVersionId\n` : '',
    );
    expect(stdout + stderr).not.toMatch(new RegExp(`correct-horse|${btoa('correct-horse').slice(0, 12)}`));

    expect(uidOf(namespace, 'secret', 'db')).toBe(uid);
    expect(kubectl(['get', 'externalsecrets.external-secrets.io,pushsecrets', '-n', namespace, '-o', 'name'])).toBe('');
    if (!hasOperator) return;
    const crd = guide.verify[1].commands[0].split(' ')[2];
    expect(kubectl(['get', crd, '-n', namespace, '-o', 'jsonpath={.items[*].metadata.name}'])).toBe('of-another-team');
    expect(kubectl(['get', 'deployment', '-n', namespace, 'operator', '-o', 'jsonpath={.spec.replicas}'])).toBe('2');
  },
  240_000,
);

test('nothing is deleted when a name has to be filled in, and a CRD stays while another team has objects', () => {
  const { resource } = oldResources['sops-secrets-operator'];
  const namespace = 'going-back';
  kubectl(['create', 'namespace', namespace]);
  create(operatorDeployment(resource, namespace));
  const uids = ['db', 'of-another-team'].map((name) => deploy(resource, namespace, name));
  const run = (metadata) => {
    const cwd = directoryWith({ 'db.yaml': { ...resource, metadata } });
    const { stdout } = cli(cwd, [
      'guide',
      'sops-secrets-operator',
      '--from',
      '0.21.1',
      '--to',
      '0.2.2',
      '--format',
      'json',
    ]);
    return shellIn(cwd, typed(JSON.parse(stdout).stages.at(-1).steps));
  };
  const left = () => kubectl(['get', 'sopssecrets', '-n', namespace, '-o', 'jsonpath={.items[*].metadata.name}']);

  expect(run({ name: 'db' })).toMatchObject({ status: 1, stderr: 'Fill in NAMESPACE/db\n' });
  expect(left()).toBe('db of-another-team');
  expect(run({ name: 'db', namespace })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('of-another-team'),
  });
  expect(left()).toBe('of-another-team');
  expect(['db', 'of-another-team'].map((name) => uidOf(namespace, 'secret', name))).toEqual(uids);
}, 240_000);
