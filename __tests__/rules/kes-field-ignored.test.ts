import { legacyExternalSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const having = (spec) => legacyExternalSecret('secretsManager', {}, spec);

ruleCases('kes-field-ignored', 'kubernetes-external-secrets', [
  ['isBinary for many values', 'warning wrong', having({ dataFromWithOptions: [{ key: 'a', isBinary: true }] })],
  ['isBinary for one', 'none', legacyExternalSecret('secretsManager', { isBinary: true })],
  [
    'a templated key that is fetched too',
    'warning wrong',
    having({ template: { data: { password: '<%= data.password %>' } } }),
  ],
  ['another templated key', 'none', having({ template: { data: { url: '<%= data.password %>' } } })],
]);
