import { item, itemCrd, version } from '../support/crds';
import { externalSecret } from '../support/manifests';
import { encrypted, sopsSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const at = (name) => externalSecret({ version: name });
const deprecating = itemCrd([version('v1beta1', { deprecated: true }), version('v1')]);

ruleCases('api-version-deprecated', 'external-secrets', [
  ['a later release drops it', 'notice advice', at('v1beta1'), { release: '0.16.2', says: 'From 0.17.0' }],
  ['its successor is not served yet', 'none', at('v1beta1'), { release: '0.15.1' }],
  [
    'the pinned release marks it',
    'warning advice',
    externalSecret({ version: 'v1alpha1', spec: { target: {} } }),
    { release: '0.9.0' },
  ],
  ['the newest version', 'none', at('v1'), { release: '0.16.2' }],
  ['it is refused already', 'none', at('v1beta1'), { release: '0.17.0', also: ['api-version-unserved'] }],
  ['the release is unknown', 'notice advice', at('v1beta1')],
  ["the user's own CRD marks it", 'notice advice', [deprecating, item({}, { version: 'v1beta1' })]],
]);

ruleCases('api-version-deprecated', 'sops-secrets-operator', [
  [
    'a version that the operator misreads',
    'none',
    sopsSecret({ data: { a: encrypted('a') } }, { version: 'v1alpha2' }),
    { release: '0.21.1', also: ['sops-old-api-version'] },
  ],
]);
