import { item, itemCrd, version } from '../support/crds';
import { externalSecret } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';

const at = (name) => externalSecret({ version: name });
const deprecating = itemCrd([version('v1beta1', { deprecated: true }), version('v1')]);

ruleCases('api-version-deprecated', 'external-secrets', [
  ['a later release drops it', 'notice advice', at('v1beta1'), { release: '0.16.2', says: 'From 0.17.0' }],
  ['its successor is not served yet', 'none', at('v1beta1'), { release: '0.15.1' }],
  ['the newest version', 'none', at('v1'), { release: '0.16.2' }],
  ['it is refused already', 'none', at('v1beta1'), { release: '0.17.0', also: ['api-version-unserved'] }],
  ['the release is unknown', 'notice advice', at('v1beta1')],
  ["the user's own CRD marks it", 'notice advice', [deprecating, item({}, { version: 'v1beta1' })]],
]);
