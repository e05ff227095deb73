import { helmRelease, manifest, secret } from '../support/manifests';
import { csi, mounted } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const classIn = (namespace) => ({ ...csi.vault([mounted.vault()]), metadata: { name: 'db', namespace } });
const volume = {
  driver: 'secrets-store.csi.k8s.io',
  volumeAttributes: { secretProviderClass: 'db' },
  nodePublishSecretRef: { name: 'login' },
};
const pod = manifest('v1', 'Pod', { spec: { containers: [{ name: 'web' }], volumes: [{ name: 'db', csi: volume }] } });
const rotating = (release, enableSecretRotation, labels) => [
  helmRelease('secrets-store-csi-driver', release, { enableSecretRotation }),
  classIn('shop'),
  pod,
  secret({ name: 'login', metadata: { labels } }),
];

ruleCases('csi-volume', 'secrets-store-csi-driver', [
  ['a class in another namespace', 'warning fails', [classIn('platform'), pod], { says: 'another namespace' }],
  ['a class in both', 'none', [classIn('platform'), classIn('shop'), pod]],
  ['a class with no namespace', 'none', [classIn(undefined), pod]],
  [
    'a class that the change moves away',
    'none',
    [classIn('platform'), pod],
    { before: [classIn('shop'), pod], also: ['reference-removed'] },
  ],
  ['credentials with no label', 'warning fails', rotating('1.5.6', true), { says: 'rotate' }],
  ['labelled credentials', 'none', rotating('1.5.6', true, { 'secrets-store.csi.k8s.io/used': 'true' })],
  ['no rotation', 'none', rotating('1.5.6', false)],
  ['rotation from 1.6.0', 'none', rotating('1.6.0', true)],
]);
