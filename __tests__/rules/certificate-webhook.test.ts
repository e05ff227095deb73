import { helmRelease, manifest } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';

const certificate = (spec) =>
  manifest('cert-manager.io/v1', 'Certificate', {
    spec: { secretName: 'tls', issuerRef: { name: 'main' }, dnsNames: ['shop.example.com'], ...spec },
  });
const annotated = (name) => certificate({ secretTemplate: { annotations: { [`cert-manager.io/${name}`]: 'true' } } });
const otherNames = (values) => [
  helmRelease('cert-manager', 'v1.19.1', values),
  certificate({ otherNames: [{ oid: '1.2.3', utf8Value: 'a' }] }),
];

ruleCases('certificate-webhook', 'cert-manager', [
  [
    'a whole Certificate',
    'none',
    certificate({ duration: '1h', renewBefore: '5m', privateKey: { algorithm: 'ECDSA', size: 384 } }),
  ],
  ['no name', 'error fails', certificate({ dnsNames: [] })],
  ['an address for a name', 'none', certificate({ dnsNames: undefined, ipAddresses: ['192.0.2.1'] })],
  ['a common name of 65 bytes', 'error fails', certificate({ commonName: 'a'.repeat(65) })],
  ['a common name of 64', 'none', certificate({ commonName: 'a'.repeat(64) })],
  ['two subjects', 'error fails', certificate({ literalSubject: 'CN=a', commonName: 'a' })],
  ['days', 'error fails', certificate({ duration: '90d' }), { says: '2160h' }],
  ['under an hour', 'error fails', certificate({ duration: '59m' })],
  ['renewal under five minutes', 'error fails', certificate({ renewBefore: '4m' })],
  ['renewal at the default duration', 'error fails', certificate({ renewBefore: '2160h' })],
  ['renewal in two ways', 'error fails', certificate({ renewBefore: '24h', renewBeforePercentage: 25 })],
  ['an ECDSA size for RSA', 'error fails', certificate({ privateKey: { size: 256 } })],
  ['an RSA size for ECDSA', 'error fails', certificate({ privateKey: { algorithm: 'ECDSA', size: 2048 } })],
  ['a reserved annotation', 'error fails', annotated('issuer')],
  ['direct injection at 1.13.4', 'error fails', annotated('allow-direct-injection'), { release: '1.13.4' }],
  ['direct injection at 1.13.5', 'none', annotated('allow-direct-injection'), { release: '1.13.5' }],
  ['direct injection with no pin', 'none', annotated('allow-direct-injection')],
  ['otherNames without the gate', 'warning fails', otherNames({ replicaCount: 1 })],
  ['otherNames with it', 'none', otherNames({ featureGates: 'OtherNames=true' })],
]);
