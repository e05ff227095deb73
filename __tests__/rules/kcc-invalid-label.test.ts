import { cloudSecret, direct } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const labelled = (labels, annotations) => cloudSecret({}, { labels, annotations });
const prefixed = { 'app.kubernetes.io/name': 'Shop' };

ruleCases('kcc-invalid-label', 'config-connector', [
  ['an upper-case key', 'error fails', labelled({ Team: 'a' })],
  ['an upper-case value', 'error fails', labelled({ env: 'Prod' })],
  ['a dot in a value', 'error fails', labelled({ version: '1.2.3' })],
  ['a key that starts with a digit', 'error fails', labelled({ '1st': 'a' })],
  [
    'too many',
    'error fails',
    labelled(Object.fromEntries(Array.from({ length: 65 }, (_, index) => [`l${index}`, 'a']))),
  ],
  ['valid labels', 'none', labelled({ env: 'prod', cost_centre: '12-a', empty: '' })],
  ['a variable', 'none', labelled({ env: '${ENV}' })],
  ['a prefixed key under Terraform', 'none', labelled(prefixed), { release: '1.127.0' }],
  ['a prefixed key, direct at 1.127.0', 'error fails', labelled(prefixed, direct), { release: '1.127.0' }],
  ['a prefixed key, direct at 1.130.2', 'error fails', labelled(prefixed, direct), { release: '1.130.2' }],
  ['a prefixed key, direct at 1.134.0', 'none', labelled(prefixed, direct), { release: '1.134.0' }],
  ['metadata that 1.132.0 does not send', 'none', labelled({ env: 'Prod' }, direct), { release: '1.132.0' }],
  ['spec.labels', 'error fails', cloudSecret({ labels: { env: 'Prod' } })],
  ['caseless letters in spec.labels', 'none', cloudSecret({ labels: { 環境: 'é' } })],
  [
    'metadata behind spec.labels',
    'none',
    cloudSecret({ labels: { env: 'prod' } }, { labels: { Team: 'a' } }),
    { release: '1.155.1' },
  ],
  [
    'an annotation, direct at 1.133.0',
    'error fails',
    labelled({}, { ...direct, 'example.com/owner': 'a' }),
    { release: '1.133.0' },
  ],
  [
    'an annotation, direct at 1.134.0',
    'none',
    labelled({}, { ...direct, 'example.com/owner': 'a' }),
    { release: '1.134.0' },
  ],
  [
    'a label from Kustomize',
    'error fails',
    { 'db.yaml': cloudSecret(), 'kustomization.yaml': { resources: ['db.yaml'], commonLabels: { env: 'Prod' } } },
  ],
]);
