import { externalSecret, manifest } from '../support/manifests';
import { clusterWide } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const having = (spec, version) => externalSecret({ spec, version });
const twice = ['a', 'b'].map((key) => ({ secretKey: 'password', remoteRef: { key } }));
const bootstrap = having({ target: { template: { type: 'bootstrap.kubernetes.io/token' } } });
const into = (target) =>
  having({ target: { template: { templateFrom: [{ target, literal: 'a: {{ .password }}' }] } } });

const withoutWebhook = manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
  spec: { chart: { spec: { chart: 'external-secrets', version: '2.9.0' } }, values: { webhook: { create: false } } },
});

ruleCases('eso-webhook', 'external-secrets', [
  ['Delete with Merge', 'error fails', having({ target: { deletionPolicy: 'Delete', creationPolicy: 'Merge' } })],
  ['Merge with None', 'error fails', having({ target: { deletionPolicy: 'Merge', creationPolicy: 'None' } })],
  [
    'Delete with Orphan',
    'none',
    having({ target: { deletionPolicy: 'Delete', creationPolicy: 'Orphan', template: {} } }),
  ],
  ['nothing to fetch', 'error fails', having({ data: [] })],
  ['nothing to fetch at 0.9.8', 'warning wrong', having({ data: [] }, 'v1beta1'), { release: '0.9.8' }],
  ['data under a wrong name', 'none', having({ data: undefined, date: twice }), { also: ['unknown-field'] }],
  ['a key twice', 'error fails', having({ data: twice })],
  ['a key twice in a ClusterExternalSecret', 'error fails', clusterWide(having({ data: twice }))],
  ['a key twice in v1beta1, release unknown', 'warning fails', having({ data: twice }, 'v1beta1')],
  ['a key twice at 0.9.11', 'none', having({ data: twice }, 'v1beta1'), { release: '0.9.11' }],
  ['a key twice as a fallback', 'none', having({ data: twice, target: { deletionPolicy: 'Merge' } })],
  ['extract with find', 'error fails', having({ dataFrom: [{ extract: { key: 'a' }, find: { path: 'b' } }] })],
  ['a rewrite alone', 'error fails', having({ dataFrom: [{ rewrite: [{ regexp: { source: 'a', target: 'b' } }] }] })],
  [
    'an empty sourceRef',
    'error fails',
    having({ dataFrom: [{ extract: { key: 'a' }, sourceRef: {} }] }, 'v1beta1'),
    { release: '0.9.17' },
  ],
  ['the v1alpha1 layout', 'none', having({ dataFrom: [{ key: 'a' }] }), { also: ['unknown-field'] }],
  ['a bootstrap token at 2.4.1', 'error fails', bootstrap, { release: '2.4.1' }],
  ['a bootstrap token at 2.4.0', 'none', bootstrap, { release: '2.4.0' }],
  ['a target of spec', 'error fails', into('spec'), { release: '2.9.0' }],
  ['a target in lower case', 'none', into('labels'), { release: '2.9.0' }],
  ['with the webhook switched off', 'warning wrong', [externalSecret({ spec: { data: [] } }), withoutWebhook]],
]);
