import { externalSecret, manifest } from '../support/manifests';
import { sealedSecret, sealedValue, vaultSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const rendering = (template) => externalSecret({ spec: { target: { template } } });
const certificate = (secretName) =>
  manifest('cert-manager.io/v1', 'Certificate', { spec: { secretName, dnsNames: ['a'], issuerRef: { name: 'a' } } });

ruleCases('invalid-secret', 'external-secrets', [
  ['a wildcard as a name', 'error fails', certificate('*.example.com')],
  ['a placeholder as a name', 'none', certificate('<NAME>-tls')],
  ['a name with capitals', 'error fails', vaultSecret({ destination: { name: 'Db', create: true } })],
  ['a sealed key with a slash', 'error fails', sealedSecret({ encryptedData: { 'a/b': sealedValue('a') } })],
  ['a templated key with a slash', 'error fails', rendering({ data: { 'conf/app.ini': '{{ .password }}' } })],
  ['a key with a dot', 'none', rendering({ data: { '.env': '{{ .password }}' } })],
  ['a label with a space', 'error fails', rendering({ metadata: { labels: { team: 'the shop' } } })],
  ['a label from a template', 'none', rendering({ metadata: { labels: { team: '{{ .password }}' } } })],
  [
    'a template as the key of an annotation',
    'warning fails',
    rendering({ metadata: { annotations: { '{{ .password }}': 'a' } } }),
  ],
]);
