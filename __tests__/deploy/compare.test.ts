import { expect, test } from 'vitest';
import { compare, seemApart } from '../../src/deploy/environments/compare';
import { externalSecret } from '../support/manifests';
import { application, fluxKustomization, repoURL, snapshotOf } from './support';

async function targetsOf(one, other, files = {}) {
  const { resources } = await snapshotOf({
    ...files,
    [one]: externalSecret({ name: 'a' }),
    [other]: externalSecret({ name: 'b' }),
  });
  return ['a', 'b'].map((name) => resources.find((resource) => resource.name === name).target);
}

const flux = (a, b) => ({ [`${a}/x.yaml`]: fluxKustomization('x', 'x'), [`${b}/y.yaml`]: fluxKustomization('y', 'y') });
const argo = (...destinations) => ({
  'argo/all.yaml': ['x', 'y'].map((path, index) =>
    application(path, { repoURL, path }, { destination: destinations[index] }),
  ),
});
const environments = (...paths) => ({
  '.secrets-preflight.yml': { environments: paths.map((path) => ({ name: path, paths: [path] })) },
});
const local = { server: 'https://kubernetes.default.svc' };

test.each([
  ['same-unit', 'x/a.yaml', 'x/b.yaml'],
  ['possible', 'x/a.yaml', 'y/b.yaml'],
  ['same-cluster', 'clusters/eu/apps/a.yaml', 'clusters/eu/infra/b.yaml'],
  ['apart', 'clusters/eu/a.yaml', 'clusters/us/b.yaml'],
  ['apart', 'apps/prod/a.yaml', 'infra/staging/b.yaml'],
  ['possible', 'apps/prod/a.yaml', 'infra/production/b.yaml'],
  ['possible', 'apps/prod/a.yaml', 'infra/b.yaml'],
  ['apart', 'x/a-prod.yaml', 'x/b-staging.yaml'],
  ['possible', 'apps/load-test/a.yaml', 'prod/b.yaml'],
  ['apart', 'my shop/overlays/east/a.yaml', 'my shop/overlays/west/b.yaml'],
  ['possible', 'x/overlays/east/a.yaml', 'y/overlays/east/b.yaml', { 'x/overlays/west/README': '' }],
  ['possible', 'x/overlays/east/a.yaml', 'y/overlays/large/b.yaml'],
  ['apart', 'x/overlays/east/a.yaml', 'y/overlays/west/b.yaml', { 'x/overlays/west/README': '' }],
  ['same-cluster', 'x/a.yaml', 'y/b.yaml', flux('clusters/eu', 'clusters/eu')],
  ['apart', 'x/a.yaml', 'y/b.yaml', flux('clusters/eu', 'clusters/us')],
  ['same-cluster', 'x/a.yaml', 'y/b.yaml', argo({ name: 'eu' }, { name: 'eu' })],
  ['apart', 'x/a.yaml', 'y/b.yaml', argo({ name: 'eu' }, { name: 'us' })],
  ['apart', 'x/a.yaml', 'y/b.yaml', argo(local, { name: 'us' })],
  ['possible', 'x/a.yaml', 'y/b.yaml', argo({ server: 'https://eu.example' }, { name: 'us' })],
  ['apart', 'x/a.yaml', 'y/b.yaml', environments('x', 'y')],
  ['apart', 'x/a.yaml', 'x/b.yaml', environments('x/a.yaml', 'x/b.yaml')],
  ['possible', 'x/a.yaml', 'x/old-apps/b.yaml', environments('x', 'x/old-apps')],
  ['possible', 'x/a.yaml', 'y/b.yaml', environments('x')],
])('%s: %s and %s', async (relation, one, other, files) => {
  const [a, b] = await targetsOf(one, other, files);
  expect([compare(a, b), compare(b, a)]).toEqual([relation, relation]);
});

test.each([
  [true, 'apps/load-test/a.yaml', 'prod/b.yaml'],
  [true, 'x/a.yaml', 'y/b.yaml', flux('one', 'two')],
  [false, 'x/a.yaml', 'y/b.yaml'],
  [false, 'x/a.yaml', 'y/b.yaml', flux('clusters/eu', 'clusters/eu')],
])('seeming apart is %s for %s and %s', async (expected, one, other, files) => {
  expect(seemApart(...(await targetsOf(one, other, files)))).toBe(expected);
});

test.each([
  ['eu', 'clusters/eu/a.yaml'],
  ['production', 'apps/prd/a.yaml'],
  ['east', 'x/overlays/east/a.yaml'],
  ['us', 'x/a.yaml', argo({ name: 'us' }, local)],
  ['x', 'x/a.yaml', environments('x')],
  [undefined, 'x/a.yaml'],
])('the environment %s is that of %s', async (name, path, files) => {
  expect((await targetsOf(path, 'y/b.yaml', files))[0].environment.name).toBe(name);
});
