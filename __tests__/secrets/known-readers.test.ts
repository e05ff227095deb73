import { expect, test } from 'vitest';
import { application, argoChart, configMap, kustomization } from '../deploy/support';
import { graphOf } from '../support/graph';
import { manifest } from '../support/manifests';
import { ingress, keyRef, release } from '../support/readers';
import { contentOf } from '../support/repository';
import { deployment, podSpec } from '../support/secrets';
import { readersOf } from './support';

const placeOf = ({ namespace, name, key, oneOfKeys = [key] }) => `${namespace}/${name} ${oneOfKeys.join('|')}`.trim();
const readIn = async (files) => (await graphOf(files)).readers.all().map(placeOf);

const gateway = (reference) =>
  manifest('gateway.networking.k8s.io/v1', 'Gateway', {
    spec: { listeners: [{ tls: { certificateRefs: [reference] } }] },
  });
const flux = (spec) => manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', { spec });
const superuser = (spec) =>
  manifest('postgresql.cnpg.io/v1', 'Cluster', { name: 'pg', spec: { superuserSecret: { name: 'db' }, ...spec } });
const nginx = (settings) => ({
  annotations: Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [`nginx.ingress.kubernetes.io/${name}`, value]),
  ),
});
const oidc = (value) => ({ 'oidc.config': `clientSecret: ${value}\n` });
const custom = (spec) => manifest('example.com/v1', 'Queue', { name: 'jobs', spec });
const mounting = (mount, variable, source = {}) =>
  deployment(
    podSpec(
      {
        env: [{ name: 'USER_FILE', value: '/run/db/user', ...variable }],
        volumeMounts: [{ name: 'v', mountPath: '/run/db/', ...mount }],
      },
      { volumes: [{ name: 'v', secret: { secretName: 'db', ...source } }] },
    ),
  );
const persistence = (settings) => release({ persistence: { files: { type: 'secret', name: 'db', ...settings } } });
const postgres = (auth) => release({ auth: { existingSecret: 'db', ...auth } }, {}, 'postgresql');

test.each(
  Object.entries({
    'an Ingress': [ingress({ secretName: 'db' }), 'shop/db tls.crt|ca.crt'],
    'a Gateway': [gateway({ name: 'db', namespace: 'edge' }), 'edge/db tls.crt|cert'],
    'a superuser': [superuser({ enableSuperuserAccess: true }), 'shop/db username', 'shop/db password'],
    'a superuser without access': [superuser({}), 'shop/db'],
    'a Gateway that names another kind': [gateway({ name: 'db', kind: 'ConfigMap' })],
    'a kubeconfig': [flux({ kubeConfig: { secretRef: { name: 'db' } } }), 'shop/db value|value.yaml'],
    'a kubeconfig with a key': [flux({ kubeConfig: { secretRef: { name: 'db', key: 'eu' } } }), 'shop/db eu'],
    'a kind with a namespace of its own': [
      manifest('operator.openshift.io/v1', 'IngressController', { spec: { defaultCertificate: { name: 'db' } } }),
      'openshift-ingress/db tls.crt',
    ],
    'basic auth': [ingress({}, nginx({ 'auth-secret': 'edge/db' })), 'edge/db auth'],
    'basic auth by a map': [ingress({}, nginx({ 'auth-secret': 'db', 'auth-secret-type': 'auth-map' })), 'shop/db'],
    'those annotations on another kind': [manifest('v1', 'Service', { metadata: nginx({ 'auth-secret': 'db' }) })],
    'argocd-cm': [configMap('argocd-cm', oidc('$db:token')), 'shop/db token'],
    'argocd-cm with a key alone': [configMap('argocd-cm', oidc('$oidc.token')), 'shop/argocd-secret oidc.token'],
    'argocd-cm with a variable': [configMap('argocd-cm', oidc('$TOKEN'))],
    'another ConfigMap': [configMap('other', oidc('$db:token'))],
    "the values of Argo CD's chart": [release({ configs: { cm: oidc('$db:token') } }), 'shop/db token'],
    'those fields outside values': [custom({ cm: oidc('$db:token') })],
    'a file in a variable': [mounting(), 'shop/db', 'shop/db user'],
    'a variable of another name': [mounting({}, { name: 'USER_PATH' }), 'shop/db'],
    'a file in another folder': [mounting({}, { value: '/run/user' }), 'shop/db'],
    'a file whose name holds a variable': [mounting({}, { value: '/run/db/$(USER)' }), 'shop/db'],
    'a file of a volume with items': [mounting({}, {}, { items: [{ key: 'name', path: 'user' }] }), 'shop/db name'],
    'a typed volume in values': [persistence({ globalMounts: [{ subPath: 'user' }] }), 'shop/db', 'shop/db user'],
    'one of another type': [persistence({ type: 'configMap' })],
    'a type outside values': [custom({ files: { type: 'secret', name: 'db' } })],
    'a secretKey beside a secretName': [custom({ secretName: 'db', secretKey: 'user' }), 'shop/db user'],
    'one that goes with an accessKey': [custom({ secretName: 'db', secretKey: 'user', accessKey: 'a' }), 'shop/db'],
    'a key for another field': [custom({ tlsSecret: 'db', adminSecretKey: 'user', key: 'a' }), 'shop/db'],
    'a key for that field': [custom({ tlsSecret: 'db', tlsSecretKey: 'user' }), 'shop/db user'],
    'a key that cannot be one': [custom({ secretName: 'db', key: 'a b' }), 'shop/db'],
    'a namespace for that field': [custom({ tlsSecret: 'db', tlsSecretNamespace: 'edge' }), 'edge/db'],
    'a namespace of something else': [custom({ tlsSecret: 'db', namespace: 'edge' }), 'shop/db'],
    'a list of keys': [release({ existingSecret: 'db', secretKeys: { admin: 'user' } }), 'shop/db user'],
    'a reference that is off': [custom({ secretRef: { name: 'db', enabled: false } })],
    'a reference that is created': [custom({ secretRef: { name: 'db', createSecret: true } })],
    'a number': [custom({ secretName: 3 })],
    'a status': [{ ...custom({}), status: { secretName: 'db' } }],
    'a chart with a user': [postgres({ username: 'shop' }), 'shop/db postgres-password', 'shop/db password'],
    'that chart without one': [postgres({ username: 'postgres' }), 'shop/db postgres-password'],
    'a chart whose Secret is switched off': [
      release({ credentials: { existingSecret: 'db', useSecret: false } }, {}, 'velero'),
      'shop/db',
    ],
    'that chart without its admin': [postgres({ enablePostgresUser: false }), 'shop/db'],
  }),
)('the Secrets and keys that are read by %s', async (_, [object, ...expected]) => {
  expect(await readIn({ 'web.yaml': object })).toEqual(expected);
});

test.each([
  ['a field that can only be a name', { existingSecret: 'db' }, false],
  ['one that may hold the value', { clientSecret: 'db' }, true],
  ['a list of secrets', { secrets: [{ name: 'db' }] }, true],
  ['a bare selector', { login: { name: 'db', key: 'user' } }, true],
  ['a variable', { env: [keyRef('db')] }, false],
])('whether %s is a vague reference', async (_, values, expected) => {
  const readers = readersOf(await graphOf({ 'web.yaml': release(values) }), 'db');
  expect(readers.map(({ isVague }) => Boolean(isVague))).toEqual([expected]);
});

const values = { auth: { existingSecret: 'db' } };
const inBlog = { destination: { server: 'https://kubernetes.default.svc', namespace: 'blog' } };
const installing = (helm) => ({
  'argo/web.yaml': application('web', undefined, {
    ...inBlog,
    sources: [{ ...argoChart('1.0.0', { valueFiles: ['$own/web/settings.yaml'], ...helm }), chart: 'web' }],
  }),
  'web/settings.yaml': values,
});

test.each([
  ['a file that an Application names', installing({}), ['blog/db']],
  [
    'that file, where a later layer names another',
    installing({ valuesObject: { auth: { existingSecret: 'new' } } }),
    ['blog/new'],
  ],
  ['that file, where a later layer switches it off', installing({ valuesObject: { auth: { enabled: false } } }), []],
  [
    'a ConfigMap that a HelmRelease names',
    {
      'a.yaml': release({}, { valuesFrom: [{ kind: 'ConfigMap', name: 'v' }] }),
      'b.yaml': configMap('v', { 'values.yaml': contentOf(values) }),
    },
    ['shop/db'],
  ],
  [
    'a kustomization',
    { 'kustomization.yaml': kustomization({ helmCharts: [{ name: 'web', namespace: 'blog', valuesInline: values }] }) },
    ['blog/db'],
  ],
])('chart values in %s', async (_, files, expected) => {
  expect(await readIn(files)).toEqual(expected);
});
