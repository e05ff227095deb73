import { externalSecret } from '../support/manifests';
import { templated } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const at = (version, template) => templated('{{ .password }}', { version, template });

ruleCases('eso-sticky-engine', 'external-secrets', [
  ['to v1', 'error fails', at('v1'), { before: at('v1alpha1') }],
  ['to v1beta1 before 0.16', 'warning fails', at('v1beta1'), { before: at('v1alpha1'), release: '0.15.1' }],
  ['with the engine stated', 'none', at('v1', { engineVersion: 'v2' }), { before: at('v1alpha1') }],
  ['from an object that stated v2', 'none', at('v1'), { before: at('v1alpha1', { engineVersion: 'v2' }) }],
  ['from an object with no template', 'none', at('v1'), { before: externalSecret({ version: 'v1alpha1' }) }],
  ['from v1beta1', 'none', at('v1'), { before: at('v1beta1') }],
]);
