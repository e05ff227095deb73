import { expect, test } from 'vitest';
import { closest, reachable } from '../../src/deploy/environments/closest';
import {
  clusterFolderOf,
  endingStageOf,
  environmentFoldersIn,
  namesIn,
  stagesIn,
} from '../../src/deploy/environments/names';
import { snapshotOf } from './support';

/** The folders that `choose` picks for an object in the folder `here`. */
async function chosen(choose, here, folders) {
  const files = Object.fromEntries([here, ...folders].map((folder) => [`${folder}/README`, '']));
  const { repository } = (await snapshotOf(files)).targets;
  const at = (folder) => repository.locationOf(`${folder}/db.yaml`);
  const candidates = folders.map((folder) => ({ folder, location: at(folder) }));
  return choose(candidates, at(here)).map(({ folder }) => folder);
}

test.each([
  ['its own folder', 'apps/prod', ['apps/prod', 'infra/prod'], ['apps/prod']],
  ['its cluster', 'clusters/eu/apps', ['clusters/eu/infra', 'infra/eu'], ['clusters/eu/infra']],
  ['its stage', 'apps/prod', ['infra/prod', 'infra/base', 'infra/staging'], ['infra/prod']],
  ['none of another stage', 'apps/prod', ['infra/staging'], []],
  ['a general one before that of another stage', 'apps/prod', ['infra/base', 'infra/load-test'], ['infra/base']],
  ['all, if each is for another stage', 'apps/prod', ['a/load-test', 'b/smoke-test'], ['a/load-test', 'b/smoke-test']],
  ['all, if it has no stage', 'apps/shop', ['infra/base', 'infra/load-test'], ['infra/base', 'infra/load-test']],
  ['the folder at which they part', 'apps/eu', ['regions/eu', 'regions/us'], ['regions/eu']],
  ['no plain word', 'apps/base', ['x/base', 'x/other'], ['x/base', 'x/other']],
  ['a stage before another word', 'eu/shop-prod', ['x/eu', 'x/us-prod'], ['x/us-prod']],
  ['the one that shares more', 'eu/prod', ['x/prod/eu', 'x/prod/us'], ['x/prod/eu']],
])('the closest candidate is %s', async (_, here, folders, expected) => {
  expect(await chosen(closest, here, folders)).toEqual(expected);
});

test.each([3, 40])('of %i clusters only its own is reachable, with what is for all', async (length) => {
  const clusters = Array.from({ length }, (_, index) => `clusters/c${index}/infra`);
  expect(await chosen(reachable, 'clusters/c1/apps', [...clusters, 'infra'])).toEqual(['clusters/c1/infra', 'infra']);
  expect(await chosen(reachable, 'apps', clusters)).toEqual(clusters);
});

test.each([3, 40])('of %i overlays only its namesake is reachable', async (length) => {
  const overlays = Array.from({ length }, (_, index) => `shop/overlays/c${index}`);
  const others = ['blog/overlays/c1', 'blog/overlays/large'];
  expect(await chosen(reachable, 'shop/overlays/c1/web', [...overlays, ...others])).toEqual([
    'shop/overlays/c1',
    'blog/overlays/c1',
  ]);
});

test.each([
  ['clusters/eu', 'clusters/eu'],
  ['k8s/clusters/eu/apps/shop', 'k8s/clusters/eu'],
  ['clusters/aws/eu', undefined],
  ['clusters/base/apps', undefined],
  ['overlays/eu', undefined],
])('the cluster folder of %s is %s', (path, expected) => expect(clusterFolderOf(path)).toBe(expected));

test.each([
  ['envs/eu/overlays/large', ['eu', 'large']],
  ['envs/_template', []],
  ['envs/all', []],
  ['myenvs/eu', []],
])('the environment folders in %s are %j', (path, expected) => {
  expect(environmentFoldersIn(path).map(({ name }) => name)).toEqual(expected);
});

test.each([
  ['shop-prd2.yaml', ['production'], ['production']],
  ['staging-shop', ['staging'], []],
  ['products', [], []],
])('the stages in %s are %j, and it ends in %j', (name, stages, ending) => {
  expect([stagesIn(name), endingStageOf(name)]).toEqual([stages, ending]);
});

test.each([
  ['vars/prod.tfvars', ['production']],
  ['prod/vars', ['production']],
  ['vars/prod-shop.tfvars', []],
])('the stages that a whole folder or file of %s is named after are %j', (path, expected) => {
  expect(namesIn(path).stages).toEqual(expected);
});
