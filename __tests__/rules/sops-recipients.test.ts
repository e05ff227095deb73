import { deliveryCases, encryptedEnv, encryptedSecret } from '../support/delivery';

const db = { 'shop/db.yaml': encryptedSecret() };
const rules = (...creation_rules) => ({ '.sops.yaml': { creation_rules } });
const pgp = {
  'shop/db.yaml': encryptedSecret({ sops: { age: undefined, pgp: [{ fp: 'AAAABBBB' }, { fp: 'CCCC' }] } }),
};

deliveryCases('sops-recipients', [
  ['the same key', 'none', { ...db, ...rules({ age: 'age1cluster' }) }],
  [
    'another key',
    'warning db.yaml',
    { ...db, ...rules({ age: 'age1other' }) },
    { says: 'sops updatekeys shop/db.yaml' },
  ],
  [
    'a key joins the rule',
    'warning db.yaml',
    rules({ age: 'age1cluster,\nage1new' }),
    { before: { ...db, ...rules({ age: 'age1cluster' }) } },
  ],
  ['key groups', 'none', { ...db, ...rules({ key_groups: [{ age: ['age1cluster'] }] }) }],
  [
    'the first rule that matches',
    'none',
    {
      ...db,
      ...rules({ path_regex: '^db', age: 'age1a' }, { path_regex: '^shop/', age: 'age1cluster' }, { age: 'age1b' }),
    },
  ],
  [
    'a nearer config',
    'none',
    {
      ...db,
      ...rules({ age: 'age1a' }),
      'shop/.sops.yaml': { creation_rules: [{ path_regex: '^db', age: 'age1cluster' }] },
    },
  ],
  [
    'a pattern that is not run',
    'none',
    { ...db, ...rules({ path_regex: '(a+)+$', age: 'age1cluster' }, { age: 'age1a' }) },
  ],
  ['PGP keys, spaced and shortened', 'none', { ...pgp, ...rules({ pgp: 'bb bb, CCCC' }) }],
  ['a key that left the rule', 'notice db.yaml', { ...pgp, ...rules({ pgp: 'CCCC' }) }],
  [
    'an env file',
    'warning db.env',
    {
      'kustomization.yaml': { secretGenerator: [{ name: 'db', envs: ['db.env'] }] },
      'db.env': encryptedEnv(),
      ...rules({ age: 'age1a' }),
    },
  ],
]);
