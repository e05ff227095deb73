import { expect, test } from 'vitest';
import { branchesOf } from '../../src/secrets/branches';
import { graphOf } from '../support/graph';
import { manifest, secret } from '../support/manifests';
import { keyRef, release } from '../support/readers';
import { contentOf } from '../support/repository';
import { application, chart, consumerOf, deployment, kustomization, podSpec } from '../support/secrets';
import { readersOf } from './support';

function described({ key, oneOfKeys, via, guessed, optional }) {
  return [via, key ?? oneOfKeys?.join('|'), guessed && 'guessed', optional && 'optional'].filter(Boolean).join(' ');
}

const custom = (spec) => manifest('example.com/v1', 'Queue', { name: 'jobs', spec });
const selector = { name: 'db', key: 'user' };
const mounting = (volumeMounts, source = {}) =>
  deployment(podSpec({ volumeMounts }, { volumes: [{ name: 'files', secret: { secretName: 'db', ...source } }] }));
const valuesFrom = (entry) => release({}, { valuesFrom: [{ name: 'db', ...entry }] });
const velero = (credentials) => release({ credentials: { existingSecret: 'db', ...credentials } }, {}, 'velero');

test.each([
  ['a variable', deployment(podSpec({ env: [keyRef('db', 'user')] })), ['env user']],
  ['an optional one', deployment(podSpec({ env: [keyRef('db', 'user', { optional: true })] })), ['env user optional']],
  ['envFrom', consumerOf('db'), ['envFrom']],
  ['a volume', mounting([{ name: 'files' }]), ['volume']],
  ['a volume that is not mounted', mounting([{ name: 'other' }]), ['volume guessed']],
  ['a volume of a pod without mounts', mounting(undefined), ['volume']],
  ['a subPath', mounting([{ name: 'files', subPath: 'user' }]), ['subPath', 'subPath user guessed']],
  ['a subPath of items', mounting([{ name: 'files', subPath: 'a' }], { items: [{ key: 'user' }] }), ['subPath user']],
  ['a pod in a custom resource', custom(podSpec({}, { imagePullSecrets: [{ name: 'db' }] })), ['other']],
  ['envFrom in a custom resource', custom({ envFrom: [{ secretRef: { name: 'db' } }] }), ['envFrom']],
  ['another secretRef there', custom({ login: { secretRef: { name: 'db' } } }), ['other guessed']],
  ['secretKeyRef outside a variable', custom({ login: { secretKeyRef: selector } }), ['other user guessed']],
  ['a selector there', custom({ login: selector }), ['other user guessed']],
  ['a selector of a ConfigMap', custom({ configMapKeyRef: selector, secret: null }), []],
  ['a selector with other fields', custom({ login: { ...selector, effect: 'none' } }), []],
  ['a selector in a known kind', deployment(podSpec({ login: selector })), []],
  ['a field that names what is written', custom({ targetSecret: 'db' }), []],
  ['values that create it', release({ auth: { secretName: 'db', create: true } }), []],
  ['values that are off', release({ auth: { enabled: false, existingSecret: 'db' } }), []],
  ['values with a key', release({ existingSecret: 'db', existingSecretPasswordKey: 'pw' }), ['other pw guessed']],
  ['values of a known chart', velero({}), ['other cloud guessed']],
  ['those with keys of their own', velero({ extraItems: ['a'] }), ['other guessed']],
  ['valuesFrom', valuesFrom({ kind: 'Secret' }), ['other values.yaml']],
  ['valuesFrom with a key', valuesFrom({ kind: 'Secret', valuesKey: 'user' }), ['other user']],
  ['valuesFrom a ConfigMap', valuesFrom({ kind: 'ConfigMap' }), []],
])('what is read by %s', async (_, object, expected) => {
  expect(readersOf(await graphOf({ 'web.yaml': object }), 'db').map(described)).toEqual(expected);
});

test.each([
  ['its own', custom({ secretName: 'db' }), 'shop'],
  ['the one beside the name', custom({ secretRef: { name: 'db', namespace: 'blog' } }), 'blog'],
  ['that of its release', release({ existingSecret: 'db' }, { targetNamespace: 'blog' }), 'blog'],
  [
    'none, if it is cluster-wide',
    manifest('example.com/v1', 'ClusterQueue', { spec: { secretName: 'db' } }),
    undefined,
  ],
])('the namespace in which a reader looks is %s', async (_, object, expected) => {
  expect(readersOf(await graphOf({ 'web.yaml': object }), 'db').map(({ namespace }) => namespace)).toEqual([expected]);
});

test.each([
  ['eu-db', { namePrefix: 'eu-' }],
  ['db-eu', { nameSuffix: '-eu' }],
])('the reader of %s is found although no file spells that name', async (name, affix) => {
  const graph = await graphOf({
    'kustomization.yaml': kustomization(['db.yaml', 'web.yaml'], affix),
    'db.yaml': secret(),
    'web.yaml': consumerOf('db'),
  });
  expect(readersOf(graph, name).map(({ from }) => from.file)).toEqual(['web.yaml']);
});

test('a name in values is filled in with the name of the release', async () => {
  const graph = await graphOf({ 'web.yaml': release({ existingSecret: '{{ .Release.Name }}-db' }) });
  expect(readersOf(graph, 'web-db')).toHaveLength(1);
});

test('each branch of a template is read, and what they share is told once', async () => {
  const head = String(contentOf(consumerOf('db')));
  const reading = (name) => `            - secretRef:\n                name: ${name}\n`;
  const text = `${head}{{- if .Values.new }}\n${reading('new')}{{- else }}\n${reading('old')}{{- end }}\n`;
  const { readers } = await graphOf(chart({ 'web.yaml': text }));
  expect(readers.all().map(({ name }) => name)).toEqual(['db', 'new', 'old']);
});

test.each([
  ['a workload', consumerOf('db'), {}, 'found'],
  ['a custom resource', custom({ secretName: 'db' }), {}, 'missed'],
  ['a Knative service', manifest('serving.knative.dev/v1', 'Service', { spec: consumerOf('db').spec }), {}, 'found'],
  ['a kind that Kustomize is taught', custom({ secretName: 'db' }), { configurations: ['queue.yml'] }, 'found'],
  ['another kind than that', custom({ secretName: 'db' }), { configurations: ['topic.yml'] }, 'missed'],
])('a generated Secret, with its hash, and %s', async (_, reader, fields, expected) => {
  const teaching = (kind) => ({ nameReference: [{ kind: 'Secret', fieldSpecs: [{ kind, path: 'spec/secretName' }] }] });
  const secretGenerator = [{ name: 'db', literals: ['user=shop'] }];
  const graph = await graphOf({
    'kustomization.yaml': kustomization(['web.yaml'], { namespace: 'shop', secretGenerator, ...fields }),
    'web.yaml': reader,
    'queue.yml': teaching('Queue'),
    'topic.yml': teaching('Topic'),
  });
  expect(graph.resolve(readersOf(graph, 'db')[0]).nodes().length ? 'found' : 'missed').toBe(expected);
});

test('a name in a branch is worked out for the turn of the loop that prints its object', async () => {
  const text = `{{- range .Values.apps }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ . }}
spec:
  containers:
    - name: web
      envFrom:
{{- if $.Values.shared }}
        - secretRef:
            name: shared
{{- else }}
        - secretRef:
            name: {{ . }}-db
{{- end }}
{{- end }}
`;
  const values = { apps: ['shop', 'blog'], shared: false };
  const files = { 'app.yaml': application('chart'), 'chart/values.yaml': values, ...chart({ 'pod.yaml': text }) };
  const inBranches = (await graphOf(files)).readers.all().filter(({ name }) => name !== 'shared');
  expect(inBranches.map(({ from, name }) => [from.name, name])).toEqual([
    ['shop', 'shop-db'],
    ['blog', 'blog-db'],
  ]);
});

test('a reader is found where only the patch in a kustomization spells the name', async () => {
  const patch = JSON.stringify([
    { op: 'add', path: '/spec/template/spec/imagePullSecrets', value: [{ name: 'pull' }] },
  ]);
  const graph = await graphOf({
    'kustomization.yaml': kustomization(['web.yaml'], { patches: [{ target: { kind: 'Deployment' }, patch }] }),
    'web.yaml': deployment(podSpec()),
  });
  expect(readersOf(graph, 'pull').map(({ from }) => from.file)).toEqual(['web.yaml']);
});

test('an overlay whose affixes cannot give a name is not searched for it', async () => {
  const { readers } = await graphOf({
    'kustomization.yaml': kustomization(['web.yaml'], { namePrefix: 'us-', nameSuffix: '-us' }),
    'web.yaml': consumerOf('db'),
  });
  expect(readers.filesNaming(new Set(['eu-db-eu']))).toEqual([]);
});

test('branches that hold no reference are not read', async () => {
  const replicas = '{{- if .Values.large }}\n  replicas: 9\n{{- else }}\n  replicas: 1\n{{- end }}\n';
  const graph = await graphOf(chart({ 'web.yaml': String(contentOf(consumerOf('db'))) + replicas }));
  expect(branchesOf(readersOf(graph, 'db')[0].from)).toEqual([]);
});
