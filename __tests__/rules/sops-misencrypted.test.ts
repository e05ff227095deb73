import { ciphertext, decryption, deliveryCases, encryptedSecret, underFlux, underKsops } from '../support/delivery';
import { secret } from '../support/manifests';

const db = (fields) => ({ 'shop/db.yaml': encryptedSecret(fields) });
const flux = underFlux({ decryption });
const whole = db({
  apiVersion: ciphertext('v1'),
  kind: ciphertext('Secret'),
  name: ciphertext('db'),
  namespace: ciphertext('shop'),
  sops: { encrypted_regex: undefined, unencrypted_suffix: '_unencrypted' },
});
const overlay = (fields) => ({ 'shop/kustomization.yaml': { resources: ['db.yaml'], ...fields } });
const patched = (fields) => overlay({ patches: [{ patch: JSON.stringify(secret(fields)) }] });

deliveryCases('sops-misencrypted', [
  ['a sound file', 'none', { ...flux, ...db() }],
  [
    'a value added as text',
    'error db.yaml',
    db({ stringData: { a: ciphertext('a'), b: 'q7Zt4Lm9' } }),
    { hides: 'q7Zt4Lm9' },
  ],
  ['an empty value', 'none', db({ stringData: { a: ciphertext('a'), b: '' } })],
  ['ciphertext outside the rule', 'error db.yaml', db({ sops: { encrypted_regex: '^data$' } })],
  ['no sops block', 'error db.yaml', { 'db.yaml': secret({ stringData: { a: ciphertext('a') } }) }],
  ['plain text under data', 'warning db.yaml', db({ data: { user: ciphertext('admin') } })],
  ['base64 under data', 'none', db({ data: { user: ciphertext(btoa('admin')) } })],
  ['a number', 'warning db.yaml', db({ stringData: { port: ciphertext('5432', 'int') } })],
  ['encrypted whole', 'warning db.yaml', { ...flux, ...whole }],
  ['encrypted whole, and given a namespace', 'error db.yaml', { ...flux, ...whole, ...overlay({ namespace: 'shop' }) }],
  ['encrypted whole for KSOPS', 'none', { ...underKsops, ...whole }],
  ['encrypted whole for a script', 'none', whole],
  [
    'a patch adds a value',
    'error kustomization.yaml',
    { ...flux, ...db(), ...patched({ stringData: { user: 'shop' } }) },
  ],
  ['a patch adds a label', 'none', { ...flux, ...db(), ...patched({ metadata: { labels: { team: 'shop' } } }) }],
]);
