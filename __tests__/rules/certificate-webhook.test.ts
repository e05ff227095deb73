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

const issued = (spec) => [
  manifest('cert-manager.io/v1', 'Certificate', {
    spec: { secretName: 'db', dnsNames: ['a'], issuerRef: { name: 'a' }, ...spec },
  }),
  { release: '1.21.1' },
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
  ['a range of addresses', 'error fails', ...issued({ ipAddresses: ['192.0.2.0/24'] })],
  ['addresses', 'none', ...issued({ ipAddresses: ['192.0.2.1', '::1', '<ADDRESS>'] })],
  ['an email address with a name', 'error fails', ...issued({ emailAddresses: ['Shop <a@example.com>'] })],
  ['a subject with slashes', 'error fails', ...issued({ literalSubject: '/CN=shop/O=Example' })],
  ['a subject', 'none', ...issued({ literalSubject: 'CN=shop,O=A\\, B,1.2.3=c' })],
  ['a subject with no name', 'error fails', ...issued({ dnsNames: undefined, literalSubject: 'O=Example' })],
  ['an external kind without its group', 'error fails', ...issued({ issuerRef: { name: 'a', kind: 'StepIssuer' } })],
  [
    'an external issuer',
    'none',
    ...issued({ issuerRef: { name: 'a', kind: 'StepIssuer', group: 'certmanager.step.sm' } }),
  ],
  ['a percentage of 0', 'error fails', ...issued({ duration: '24h', renewBeforePercentage: 0 })],
  ['a percentage', 'none', ...issued({ duration: '24h', renewBeforePercentage: 30 })],
  ['no history', 'error fails', ...issued({ revisionHistoryLimit: 0 })],
  ['a format twice', 'error fails', ...issued({ additionalOutputFormats: [{ type: 'DER' }, { type: 'DER' }] })],
  ['a signature for another key', 'error fails', ...issued({ signatureAlgorithm: 'ECDSAWithSHA256' })],
  ['a signature for the key', 'none', ...issued({ signatureAlgorithm: 'SHA512WithRSA' })],
  ['constraints without isCA', 'error fails', ...issued({ nameConstraints: { permitted: { dnsDomains: ['a'] } } })],
  ['constraints on a CA', 'none', ...issued({ isCA: true, nameConstraints: { permitted: { dnsDomains: ['a'] } } })],
  ['a keystore without a password', 'error fails', ...issued({ keystores: { jks: { create: false } } })],
  ['a name for an object identifier', 'error fails', ...issued({ otherNames: [{ oid: 'upn', utf8Value: 'a' }] })],
  [
    'an unknown time zone',
    'error fails',
    ...issued({
      renewal: {
        policy: 'RenewBefore',
        windows: [{ cron: '0 1 * * *', windowDuration: '1h', timezone: 'Mars/Olympus' }],
      },
    }),
  ],
  [
    'a renewal window',
    'none',
    ...issued({
      renewal: {
        policy: 'RenewBefore',
        windows: [{ cron: '0 1 * * *', windowDuration: '1h', timezone: 'Europe/Berlin' }],
      },
    }),
  ],
]);
