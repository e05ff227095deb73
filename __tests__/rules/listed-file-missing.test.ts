import { describe, expect, test } from 'vitest';
import { fixFiles } from '../support/fixing';
import { externalSecret, manifest } from '../support/manifests';
import { findingsFor, git, repositoryWith } from '../support/repository';
import {
  application,
  config,
  consumerOf,
  findingsOfRule,
  kustomization,
  sealedSecret,
  severities,
} from '../support/secrets';
import { check } from '../../src/run/check';

const findings = findingsOfRule('listed-file-missing');
const listing = (...entries) => ({ 'shop/kustomization.yaml': kustomization(entries) });
const service = manifest('v1', 'Service', { name: 'web' });
const messages = async (...args) => (await findings(...args)).map(({ message }) => message);

describe('an entry of a kustomization', () => {
  test('is an error with the near name as its fix', async () => {
    const files = { ...listing('./databse.yaml'), 'shop/database.yaml': externalSecret() };
    expect(await findings(files)).toMatchObject([
      { severity: 'error', message: expect.stringContaining('Did you mean `./database.yaml`?') },
    ]);
    const fixed = await fixFiles(files, { review: true });
    expect(fixed.values('shop/kustomization.yaml')[0].resources).toEqual(['./database.yaml']);
  });

  test('counts where the build holds a reader, and not where it holds nothing about Secrets', async () => {
    const files = listing('web.yaml', 'route.yaml');
    expect(severities(await findings({ ...files, 'shop/web.yaml': consumerOf('db') }))).toEqual(['error']);
    expect(await findings({ ...files, 'shop/web.yaml': service })).toEqual([]);
  });

  test('counts when only an overlay above it holds a secret resource', async () => {
    const above = { 'prod/kustomization.yaml': kustomization(['../shop', 'db.yaml']), 'prod/db.yaml': sealedSecret() };
    expect(await findings({ ...listing('route.yaml'), ...above })).toHaveLength(1);
  });

  test('is new when the change deletes the secret resource or its folder', async () => {
    const base = { ...listing('a.yaml', 'b'), 'shop/a.yaml': sealedSecret() };
    const nested = { 'shop/b/kustomization.yaml': kustomization(['c.yaml']), 'shop/b/c.yaml': sealedSecret() };
    const gone = { 'shop/a.yaml': null, 'shop/b/kustomization.yaml': null, 'shop/b/c.yaml': null };
    expect((await findings({ ...base, ...nested }, gone)).map(({ status }) => status)).toEqual(['new', 'new']);
  });

  test('is a warning when a change adds a secret resource to a build that was broken before', async () => {
    const changes = { ...listing('route.yaml', 'db.yaml'), 'shop/db.yaml': externalSecret() };
    expect(await findings(listing('route.yaml'), changes)).toMatchObject([{ severity: 'warning', status: 'new' }]);
  });

  test('names a directory without a kustomization', async () => {
    expect(await messages({ ...listing('secrets'), 'shop/secrets/db.yaml': sealedSecret() })).toEqual([
      expect.stringContaining('`secrets` holds no kustomization'),
    ]);
  });

  test('is read in a KSOPS generator too', async () => {
    const files = {
      'shop/kustomization.yaml': kustomization([], { generators: ['generator.yaml'] }),
      'shop/generator.yaml': manifest('viaduct.ai/v1', 'ksops', { files: ['db.enc.yaml'] }),
    };
    expect(await findings(files)).toMatchObject([{ file: 'shop/generator.yaml' }]);
    expect(await findings({ ...files, 'shop/db.enc.yaml': manifest('v1', 'Secret', {}) })).toEqual([]);
  });

  test.each([
    ['an address', listing('https://example.com/secrets.yaml', 'git.example.com/org/secrets')],
    ['a variable', listing('secrets-${STAGE}.yaml')],
    ['a path outside the tree', listing('../../secrets')],
    ['an ignored path', { ...listing('secret.yaml'), ...config({ ignore: ['shop/secret.yaml'] }) }],
    ['a file that a script makes', { ...listing('secret.yaml'), '.gitignore': 'secret.yaml\n' }],
    ['a kustomization that a script copies', { 'hack/templates/kustomization.yaml': kustomization(['../secrets']) }],
  ])('is left alone when it is %s', async (_, files) => {
    expect(await findings(files)).toEqual([]);
  });

  test('that git ignores is an error under a GitOps tool', async () => {
    const files = { ...listing('secret.yaml'), '.gitignore': 'secret.yaml\n', 'app.yaml': application('shop') };
    expect(await findings(files)).toMatchObject([{ advice: expect.stringContaining('.gitignore') }]);
  });

  test('is no fault in a submodule, or outside a sparse checkout', async () => {
    const cwd = repositoryWith({
      ...listing('../vendor/secrets', '../shared/secret.yaml'),
      'shared/secret.yaml': sealedSecret(),
    });
    git(cwd, 'update-index', '--add', '--cacheinfo', `160000,${git(cwd, 'rev-parse', 'HEAD')},vendor`);
    git(cwd, 'commit', '--message', 'submodule');
    git(cwd, 'sparse-checkout', 'set', 'shop');
    expect(findingsFor(await check({ cwd }), 'listed-file-missing')).toEqual([]);
  });
});

describe("an applier's path", () => {
  const apps = { 'apps/orders/db.yaml': sealedSecret(), 'apps/web/service.yaml': service };

  test('is an error when its neighbours show that it reads this repository', async () => {
    const files = { ...apps, 'argo.yaml': [application('apps/web'), application('apps/ordres')] };
    expect(await findings(files)).toMatchObject([
      { severity: 'error', message: expect.stringContaining('Did you mean `apps/orders`?') },
    ]);
  });

  test('is a warning when only a near name does', async () => {
    expect(severities(await findings({ ...apps, 'argo.yaml': application('apps/ordres') }))).toEqual(['warning']);
  });

  test('is left alone when no kustomization lists the applier', async () => {
    const argo = {
      'argo/kustomization.yaml': kustomization(['web.yaml']),
      'argo/web.yaml': application('apps/web'),
      'argo/orders.yaml': application('apps/ordres'),
    };
    expect(await findings({ ...apps, ...argo })).toEqual([]);
  });

  test('is a warning in a folder that the kustomization above passes over', async () => {
    const argo = {
      'argo/kustomization.yaml': kustomization(['web.yaml']),
      'argo/web.yaml': application('apps/web'),
      'argo/later/orders.yaml': application('apps/ordres'),
    };
    expect(severities(await findings({ ...apps, ...argo }))).toEqual(['warning']);
  });

  test('is left alone on another branch', async () => {
    const other = application('apps/secrets');
    other.spec.source.targetRevision = 'next';
    expect(await findings({ ...apps, 'argo.yaml': [application('apps/web'), other] })).toEqual([]);
  });
});
