import {
  decryption,
  deliveryCases,
  encryptedEnv,
  encryptedSecret,
  fluxKustomization,
  underArgo,
  underFlux,
  underKsops,
} from '../support/delivery';
import { encrypted, sopsSecret } from '../support/operator-manifests';

const db = { 'shop/db.yaml': encryptedSecret() };
const generated = {
  'shop/kustomization.yaml': { secretGenerator: [{ name: 'db', envs: ['db.env'] }] },
  'shop/db.env': encryptedEnv(),
};
const parent = (spec) => ({ 'root.yaml': fluxKustomization({ path: './clusters', decryption, ...spec }, 'root') });
const patches = [
  {
    target: { kind: 'Kustomization' },
    patch: JSON.stringify([{ op: 'add', path: '/spec/decryption', value: decryption }]),
  },
];

deliveryCases('sops-not-decrypted', [
  ['Flux without decryption', 'warning db.yaml', { ...underFlux(), ...db }],
  ['Flux with it', 'none', { ...underFlux({ decryption }), ...db }],
  ['only the parent decrypts', 'warning db.yaml', { ...parent(), ...underFlux(), ...db }],
  ['the parent patches it in', 'none', { ...parent({ patches }), ...underFlux(), ...db }],
  ['decryption is removed', 'warning db.yaml', underFlux(), { before: { ...underFlux({ decryption }), ...db } }],
  ['Argo CD', 'warning db.yaml', { ...underArgo(), ...db }],
  ['Argo CD with a plugin', 'none', { ...underArgo({ source: { plugin: { name: 'sops' } } }), ...db }],
  ['KSOPS under Flux', 'warning db.yaml', { ...underFlux({ decryption }), ...underKsops, ...db }],
  ['KSOPS reads it', 'none', { ...underArgo(), ...underKsops, ...db }],
  [
    'an operator decrypts it',
    'none',
    { ...underArgo(), 'shop/db.yaml': sopsSecret({ stringData: { a: encrypted('a') } }) },
  ],
  ['nothing is seen to apply it', 'none', db],
  ['a generator under Argo CD', 'warning kustomization.yaml', { ...underArgo(), ...generated }],
  ['a generator under Flux with decryption', 'none', { ...underFlux({ decryption }), ...generated }],
  ['a generator on its own', 'notice kustomization.yaml', generated],
]);
