import { expect, test } from 'vitest';
import { externalSecret, manifest } from '../support/manifests';
import { ingress, keyRef, readerOf, release } from '../support/readers';
import { chart, deployment, findingsOfRule, fixedFile, podSpec, severities } from '../support/secrets';

const found = findingsOfRule('reference-misplaced');
const selector = { name: 'db', key: 'password' };
const withEnv = (entry, container = {}) => deployment(podSpec({ env: [{ name: 'TOKEN', ...entry }], ...container }));
const mount = { volumeMounts: [{ name: 'creds', mountPath: '/creds' }] };
const withVolume = (source) => deployment(podSpec(mount, { volumes: [{ name: 'creds', ...source }] }));
const annotated = (annotations) => externalSecret({ spec: { target: { template: { metadata: { annotations } } } } });

test.each([
  ['secretKeyRef beside valueFrom', 'error', withEnv({ secretKeyRef: selector }), withEnv(keyRef('db'))],
  [
    'the same in values',
    'error',
    release({ env: [{ valueFrom: null, secretKeyRef: selector }] }),
    release({ env: [{ secretKeyRef: selector }] }),
  ],
  ['secretRef under valueFrom', 'error', withEnv({ valueFrom: { secretRef: selector } }), withEnv(keyRef('db'))],
  [
    'a bare name',
    'error',
    deployment(podSpec({}, { imagePullSecrets: ['db'] })),
    release({ imagePullSecrets: ['db'] }),
  ],
  ['no key', 'error', withEnv({ valueFrom: { secretKeyRef: { name: 'db' } } }), withEnv(keyRef('db'))],
  ['a namespace', 'warning', readerOf('db', 'password', { namespace: 'blog' }), readerOf('db')],
  ['name in a volume', 'error', withVolume({ secret: { name: 'db' } }), withVolume({ secret: { secretName: 'db' } })],
  [
    'secretName in a projection',
    'error',
    withVolume({ projected: { sources: [{ secret: { secretName: 'db' } }] } }),
    withVolume({ projected: { sources: [{ secret: { name: 'db' } }] } }),
  ],
  ['a mount with no volume', 'error', deployment(podSpec(mount)), withVolume({ emptyDir: {} })],
  [
    'pull Secrets in a container',
    'error',
    deployment(podSpec({ imagePullSecrets: [{ name: 'db' }] })),
    deployment(podSpec({}, { imagePullSecrets: [{ name: 'db' }] })),
  ],
  [
    'a field of Flux 1',
    'error',
    release({}, { valueFileSecrets: [{ name: 'db' }] }),
    { ...release({}, { valueFileSecrets: [{ name: 'db' }] }), apiVersion: 'helm.fluxcd.io/v1' },
  ],
  ['a namespace in the name', 'warning', ingress({ secretName: 'certs/db' }), ingress({ secretName: 'db' })],
  [
    'a variable without brackets',
    'warning',
    withEnv(keyRef('db'), { args: ['--token=$TOKEN'] }),
    withEnv(keyRef('db'), { args: ['--token=$(TOKEN)'] }),
  ],
  [
    "Reloader's annotation",
    'notice',
    annotated({ 'secret.reloader.stakater.com/reload': 'db' }),
    annotated({ 'reloader.stakater.com/match': 'true' }),
  ],
])('%s', async (_, severity, wrong, right) => {
  expect(severities(await found({ 'app.yaml': wrong }))).toEqual([severity]);
  expect(await found({ 'app.yaml': right })).toEqual([]);
});

test.each([
  [
    "Dapr's layout",
    manifest('dapr.io/v1alpha1', 'Component', { spec: { env: [{ name: 'a', secretKeyRef: selector }] } }),
  ],
  [
    'a mount of a claim',
    manifest('apps/v1', 'StatefulSet', {
      spec: { template: { spec: podSpec(mount) }, volumeClaimTemplates: [{ metadata: { name: 'creds' } }] },
    }),
  ],
  ['a variable for a shell', withEnv(keyRef('db'), { command: ['start.sh'], args: ['--token=$TOKEN'] })],
])('%s is no finding', async (_, object) => {
  expect(await found({ 'app.yaml': object })).toEqual([]);
});

test('a branch of a template is judged', async () => {
  const template = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
  volumes:
    - name: tmp
      emptyDir: {}
    {{- if .Values.s3 }}
    - name: s3
      secret:
        secretName: s3
        key: credentials
    {{- end }}
`;
  expect((await found(chart({ 'pod.yaml': template }))).map(({ line }) => line)).toEqual([15]);
});

test('a slip under an `if` is no error, since Helm may never print it', async () => {
  const pod = (open, close) =>
    chart({
      'pod.yaml': `apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n    - name: web\n${open}      envFrom:\n        - secretRef: db\n${close}`,
    });
  expect(severities(await found(pod('', '')))).toEqual(['error']);
  expect(severities(await found(pod('      {{- if .Values.env }}\n', '      {{- end }}\n')))).toEqual(['warning']);
});

test('the field is moved', async () => {
  const files = { 'app.yaml': withEnv({ secretKeyRef: selector }) };
  expect(await fixedFile(files, 'app.yaml', { review: true })).toEqual(withEnv(keyRef('db')));
});
