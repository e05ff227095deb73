import { ciphertext, deliveryCases, encryptedEnv, encryptedSecret, underKsops } from '../support/delivery';
import { encrypted, sopsSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const values = { a: encrypted('a'), b: encrypted('b') };
const before = sopsSecret({ stringData: values });
const partialMac = { mac_only_encrypted: true };

ruleCases('sops-text-edit', 'sops-secrets-operator', [
  [
    'data renamed to stringData',
    'error fails',
    before,
    { before: sopsSecret({ data: values }, { version: 'v1alpha2' }) },
  ],
  ['a key renamed', 'error fails', sopsSecret({ stringData: { c: values.a, b: values.b } }), { before }],
  [
    'a label added',
    'warning advice',
    sopsSecret({ stringData: values }, { metadata: { labels: { team: 'shop' } } }),
    { before },
  ],
  ['a value removed', 'warning advice', sopsSecret({ stringData: { a: values.a } }), { before }],
  [
    'a label added outside the MAC',
    'none',
    sopsSecret({ stringData: values }, { sops: partialMac, metadata: { labels: { team: 'shop' } } }),
    { before: sopsSecret({ stringData: values }, { sops: partialMac }) },
  ],
  [
    'an edit through sops',
    'none',
    sopsSecret({ stringData: { a: values.a, c: encrypted('c') } }, { sops: { mac: encrypted('new') } }),
    { before },
  ],
  ['the file moves', 'none', { 'db.yaml': null, 'shop/db.yaml': before }, { before }],
]);

const db = (fields) => ({ 'shop/db.yaml': encryptedSecret(fields) });
const other = encryptedSecret({
  name: 'other',
  stringData: { token: ciphertext('b') },
  sops: { age: [{ enc: 'second key' }], mac: ciphertext('other') },
});
const generator = { 'kustomization.yaml': { secretGenerator: [{ name: 'db', envs: ['db.env'] }] } };

deliveryCases('sops-text-edit', [
  ['a key of a Secret renamed', 'error db.yaml', db({ stringData: { new: ciphertext('a') } }), { before: db() }],
  [
    'a key of an env file renamed',
    'error db.env',
    { 'db.env': encryptedEnv('new') },
    { before: { ...generator, 'db.env': encryptedEnv() } },
  ],
  [
    'a value pasted from another file',
    'error db.yaml',
    db({ stringData: other.stringData }),
    { before: { ...db(), 'other.yaml': other } },
  ],
  [
    'a copy in another namespace',
    'warning copy.yaml',
    { 'copy.yaml': encryptedSecret({ namespace: 'b' }) },
    { before: db() },
  ],
  ['a copy as it is', 'none', { 'copy.yaml': encryptedSecret() }, { before: db() }],
  ['a name changed under KSOPS', 'error db.yaml', db({ name: 'new' }), { before: { ...underKsops, ...db() } }],
]);
