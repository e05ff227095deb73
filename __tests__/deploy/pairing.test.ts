import { expect, test } from 'vitest';
import { changeOf } from '../secrets/support';
import { externalSecret } from '../support/manifests';
import { fluxKustomization } from './support';

const db = externalSecret();
const stepsOf = ({ kept, removed, added }) => [
  ...kept.map(({ before, after }) => `${before.file} is ${after.file}`).sort(),
  ...removed.map(({ file }) => `${file} goes`),
  ...added.map(({ file }) => `${file} comes`),
];

test.each([
  ['a/db.yaml', 'a/other.yaml', true],
  ['a/db.yaml', 'b/db.yaml', true],
  ['a/db.yaml', 'prod/db.yaml', true],
  ['clusters/eu/a/db.yaml', 'clusters/eu/b/db.yaml', true],
  ['clusters/eu/db.yaml', 'clusters/us/db.yaml', false],
  ['staging/db.yaml', 'prod/db.yaml', false],
])('whether an object that moves from %s to %s stays the same is %s', async (from, to, isSame) => {
  expect(stepsOf(await changeOf({ [from]: db }, { [from]: null, [to]: db }))).toEqual(
    isSame ? [`${from} is ${to}`] : [`${from} goes`, `${to} comes`],
  );
});

test.each([
  ['shop', 'blog', ['db.yaml goes', 'db.yaml comes']],
  [null, 'shop', ['db.yaml is db.yaml']],
  ['shop', null, ['db.yaml is db.yaml']],
])('a namespace that changes from %s to %s', async (from, to, expected) => {
  const [before, after] = [from, to].map((namespace) => ({ 'db.yaml': externalSecret({ namespace }) }));
  expect(stepsOf(await changeOf(before, after))).toEqual(expected);
});

test('namesakes that move at once each keep their environment', async () => {
  const change = await changeOf(
    { 'a/prod/db.yaml': db, 'b/staging/db.yaml': db },
    { 'a/prod/db.yaml': null, 'b/staging/db.yaml': null, 'c/staging/db.yaml': db, 'd/prod/db.yaml': db },
  );
  expect(stepsOf(change)).toEqual(['a/prod/db.yaml is d/prod/db.yaml', 'b/staging/db.yaml is c/staging/db.yaml']);
});

test('an object stays the same when the folder of its applier is renamed', async () => {
  const applier = fluxKustomization('shop', 'shop');
  const change = await changeOf(
    { 'one/shop.yaml': applier, 'shop/db.yaml': db },
    { 'one/shop.yaml': null, 'two/shop.yaml': applier },
  );
  expect(stepsOf(change)).toEqual(['shop/db.yaml is shop/db.yaml']);
});

test('an object that moves to the folder of an unrelated applier is another', async () => {
  const appliers = { 'one/x.yaml': fluxKustomization('x', 'x'), 'two/y.yaml': fluxKustomization('y', 'y') };
  const change = await changeOf(
    { ...appliers, 'x/db.yaml': db, 'x/README': '', 'y/README': '' },
    { 'x/db.yaml': null, 'y/db.yaml': db },
  );
  expect(stepsOf(change)).toEqual(['x/db.yaml goes', 'y/db.yaml comes']);
});
