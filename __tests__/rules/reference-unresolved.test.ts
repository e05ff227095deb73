import { describe, expect, test } from 'vitest';
import { externalSecret, manifest } from '../support/manifests';
import { issuer, keyRef, readerOf, release, summaries } from '../support/readers';
import { checkChange, checkFiles } from '../support/repository';
import {
  application,
  certificate,
  config,
  deployment,
  findingsOfRule,
  fixedFile,
  kustomization,
  podSpec,
  severities,
} from '../support/secrets';

const found = findingsOfRule('reference-unresolved');
const writing = (name, fields = {}) => externalSecret({ name, ...fields });
const messages = (findings) => findings.map(({ severity, message, advice }) => `${severity}: ${message} ${advice}`);
const warns = (pattern) => [expect.stringMatching(new RegExp(`^warning: .*${pattern}`))];
const store = (kind, name) =>
  manifest('external-secrets.io/v1', kind, { name, spec: { provider: { fake: { data: [] } } } });

describe('a Secret', () => {
  test.each([
    [
      'a slip of the hand',
      [writing('billing'), readerOf('biling'), readerOf('billing', 'password', {}, { name: 'job' })],
      'nearly the same.*`billing`',
    ],
    [
      'one that nothing reads',
      [writing('mariadb-secret'), release({ existingSecret: 'mariadb' })],
      'nothing reads it.*`mariadb-secret`',
    ],
    [
      'the name of its writer',
      [writing('db', { spec: { target: { name: 'login' } } }), readerOf('db')],
      'gives its Secret the name login',
    ],
    [
      'one with the same words and the key',
      [writing('shop-db'), readerOf('shop-db-secret'), readerOf('shop-db', 'password', {}, { name: 'job' })],
      'has the key',
    ],
    [
      'its writer, though another object has the name too',
      [
        writing('web', { spec: { target: { name: 'login' } } }),
        readerOf('web'),
        manifest('example.com/v1', 'Monitor', { name: 'web' }),
      ],
      'the name login',
    ],
    ['another namespace', [writing('db', { namespace: 'billing' }), readerOf('db')], 'only in the namespace billing'],
  ])('%s is evidence', async (_, objects, pattern) => {
    expect(messages(await found({ 'shop/app.yaml': objects }))).toEqual(warns(pattern));
  });

  test.each([
    ['absence alone', [readerOf('db')]],
    ['an optional reference', [writing('billing'), readerOf('biling', 'password', { optional: true })]],
    [
      'a name that differs by a number',
      [writing('redis-1'), readerOf('redis-1'), readerOf('redis-2', 'password', {}, { name: 'job' })],
    ],
    [
      'a like name that is read',
      [writing('sonarr-secret'), readerOf('sonarr-secret'), readerOf('radarr-secret', 'password', {}, { name: 'job' })],
    ],
    ['an unread Secret without the key', [writing('shop-mail'), readerOf('shop-db', 'url')]],
    [
      'a namesake that its own namespace reads',
      [writing('db', { namespace: 'blog' }), readerOf('db', 'password', {}, { namespace: 'blog' }), readerOf('db')],
    ],
  ])('%s is no finding', async (_, objects) => {
    expect(await found({ 'shop/app.yaml': objects })).toEqual([]);
  });

  test('two readers in one field do not vouch for each other', async () => {
    const router = (name) =>
      manifest('operator.openshift.io/v1', 'IngressController', { name, spec: { defaultCertificate: { name: 'db' } } });
    const files = (namespace) => ({
      'certs/db.yaml': certificate({}, { namespace }),
      'routers/all.yaml': [router('public'), router('private')],
    });
    expect(severities(await found(files('openshift-config')))).toEqual(['warning', 'warning']);
    expect(await found(files('openshift-ingress'))).toEqual([]);
  });

  test('a writer that is not listed', async () => {
    const files = (...resources) => ({
      'shop/kustomization.yaml': kustomization(resources),
      'shop/db.yaml': writing('db'),
      'shop/web.yaml': readerOf('db'),
    });
    expect(messages(await found(files('web.yaml')))).toEqual(warns('no kustomization that is applied lists it'));
    expect(await found(files('web.yaml', 'db.yaml'))).toEqual([]);
  });

  test('a folder that is not listed', async () => {
    const files = (...resources) => ({
      'app.yaml': application('shop'),
      'shop/kustomization.yaml': kustomization(resources),
      'shop/secrets/kustomization.yaml': kustomization(['db.yaml']),
      'shop/secrets/db.yaml': writing('db'),
      'shop/web.yaml': readerOf('db'),
    });
    expect(summaries(await found(files('web.yaml')))).toEqual(['warning shop/web.yaml']);
    expect(await found(files('web.yaml', 'secrets'))).toEqual([]);
  });

  test('an overlay that lacks what its sibling has', async () => {
    const files = {
      'base/kustomization.yaml': kustomization(['web.yaml']),
      'base/web.yaml': readerOf('db'),
      'overlays/staging/kustomization.yaml': kustomization(['../../base', 'db.yaml']),
      'overlays/staging/db.yaml': writing('db'),
      'overlays/production/kustomization.yaml': kustomization(['../../base']),
    };
    expect((await found(files)).map(({ overlays }) => overlays)).toEqual([['overlays/production']]);
  });

  test('a hash that does not reach a custom resource', async () => {
    const files = (options) => ({
      'kustomization.yaml': kustomization(['web.yaml'], {
        namespace: 'shop',
        secretGenerator: [{ name: 'db', literals: ['values.yaml=a'], options }],
      }),
      'web.yaml': release({}, { valuesFrom: [{ kind: 'Secret', name: 'db' }] }),
    });
    expect(messages(await found(files({})))).toEqual(warns('adds a hash'));
    expect(await found(files({ disableNameSuffixHash: true }))).toEqual([]);
  });

  test("the release's name in values is filled in", async () => {
    const reading = (name) => ({
      'app.yaml': [writing('web-secret'), release({ envFrom: [{ secretRef: { name } }] })],
    });
    expect(severities(await found(reading('{{ .Release.Name }}-secrets')))).toEqual(['warning']);
    expect(await found(reading('{{ .Release.Name }}-secret'))).toEqual([]);
  });

  test('a field that may hold a password is never quoted', async () => {
    const report = await checkFiles({
      'app.yaml': [writing('correct-horse'), release({ clientSecret: 'correct-h0rse' })],
    });
    expect(report.findings.map(({ rule }) => rule)).toEqual(['reference-unresolved']);
    expect(JSON.stringify(report)).not.toContain('h0rse');
  });

  test('one finding mends every place in an object', async () => {
    const web = (name) =>
      deployment(podSpec({ env: ['A', 'B'].map((variable) => ({ name: variable, ...keyRef(name) })) }));
    const files = { 'db.yaml': writing('billing'), 'web.yaml': web('biling') };
    expect(await found(files)).toHaveLength(1);
    expect(await fixedFile(files, 'web.yaml', { review: true })).toEqual(web('billing'));
  });
});

describe('with a base', () => {
  const base = {
    'db/db.yaml': writing('db'),
    'job/job.yaml': readerOf('db', 'password', {}, { name: 'job' }),
    'web/web.yaml': readerOf('db'),
  };

  test('a name that resolved before', async () => {
    expect(messages(await found(base, { 'web/web.yaml': readerOf('login') }))).toEqual(
      warns('Before the change it named Secret db'),
    );
  });

  test('a new reference to nothing is a notice, unless the config declares it', async () => {
    const added = { 'pay/pay.yaml': readerOf('stripe', 'key', {}, { name: 'pay' }) };
    expect(summaries(await found(base, added))).toEqual(['notice pay/pay.yaml']);
    const declaring = (namespace) => ({ ...added, ...config({ madeElsewhere: [{ name: 'str*', namespace }] }) });
    expect(await found(base, declaring('shop'))).toEqual([]);
    expect(severities(await found(base, declaring('blog')))).toEqual(['notice']);
  });

  test('an overlay that moves an unchanged reader is judged', async () => {
    const built = {
      'db/db.yaml': writing('db'),
      'web/web.yaml': readerOf('db'),
      'web/kustomization.yaml': kustomization(['web.yaml']),
    };
    const moved = { 'web/kustomization.yaml': kustomization(['web.yaml'], { namespace: 'blog' }) };
    expect((await found(built, moved)).map(({ status, file }) => `${status} ${file}`)).toEqual(['new web/web.yaml']);
  });

  test('a Secret that is renamed is told once, as deleted', async () => {
    const { findings } = await checkChange(base, {
      'db/db.yaml': writing('db', { spec: { target: { name: 'login' } } }),
    });
    expect(findings.map(({ rule }) => rule)).toEqual(['secret-deleted', 'secret-deleted']);
  });
});

describe('stores and issuers', () => {
  const naming = (kind, name) => certificate({ issuerRef: { kind, name } });

  test.each([
    ['a misspelt store', [store('ClusterSecretStore', 'valut'), writing('db')], 'defines only valut'],
    [
      'an issuer among others',
      [issuer('ClusterIssuer', 'acme'), issuer('ClusterIssuer', 'ca'), naming('ClusterIssuer', 'public')],
      'defines only acme and ca',
    ],
    [
      'an issuer of the other kind',
      [issuer('ClusterIssuer', 'acme'), naming('Issuer', 'acme')],
      'only a ClusterIssuer',
    ],
  ])('%s', async (_, objects, pattern) => {
    expect(messages(await found({ 'app.yaml': objects }))).toEqual(warns(pattern));
  });

  test.each([
    ['a repository without stores', [writing('db')]],
    ['the right issuer', [issuer('ClusterIssuer', 'acme'), naming('ClusterIssuer', 'acme')]],
    ["the wrong kind of store, which is another rule's", [store('SecretStore', 'vault'), writing('db')]],
  ])('%s is no finding', async (_, objects) => {
    expect(await found({ 'app.yaml': objects })).toEqual([]);
  });
});
