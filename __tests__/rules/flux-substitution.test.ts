import { deliveryCases, encryptedSecret, underFlux } from '../support/delivery';
import { externalSecret, manifest } from '../support/manifests';

const templated = (text, metadata) => ({
  'shop/db.yaml': externalSecret({ metadata, spec: { target: { template: { data: { config: text } } } } }),
});
const inline = underFlux({ postBuild: { substitute: { REGION: 'north' } } });
const from = (kind) => underFlux({ postBuild: { substituteFrom: [{ kind, name: 'settings' }] } });
const settings = { name: 'settings', namespace: 'flux-system' };
const configMap = { 'clusters/settings.yaml': manifest('v1', 'ConfigMap', { ...settings, data: { REGION: 'north' } }) };
const secret = { 'clusters/settings.yaml': encryptedSecret(settings) };
const off = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };

deliveryCases('flux-substitution', [
  ['a defined variable', 'none', { ...inline, ...templated('${REGION}') }],
  ['an undefined one', 'warning db.yaml', { ...inline, ...templated('${q7Zt4Lm9}') }, { hides: 'q7Zt4Lm9' }],
  ['a default and an escape', 'none', { ...inline, ...templated('${TOKEN:=a} $${TOKEN} $TOKEN') }],
  ['a numbered group', 'error db.yaml', { ...from('Secret'), ...templated('${1}') }],
  ['a dotted name', 'error db.yaml', { ...inline, ...templated('${db.password}') }, { says: '"fails"' }],
  ['no postBuild', 'none', { ...underFlux(), ...templated('${1}') }],
  ['switched off by a label', 'none', { ...inline, ...templated('${1}', { labels: off }) }],
  ['a source that is not here', 'none', { ...from('ConfigMap'), ...templated('${TOKEN}') }],
  ['a ConfigMap that has it', 'none', { ...from('ConfigMap'), ...configMap, ...templated('${REGION}') }],
  ['a ConfigMap that lacks it', 'warning db.yaml', { ...from('ConfigMap'), ...configMap, ...templated('${TOKEN}') }],
  ['an encrypted Secret that has it', 'none', { ...from('Secret'), ...secret, ...templated('${password}') }],
  ['an encrypted Secret that lacks it', 'warning db.yaml', { ...from('Secret'), ...secret, ...templated('${TOKEN}') }],
  [
    'a template in a ConfigMap',
    'warning template.yaml',
    {
      ...inline,
      'shop/db.yaml': externalSecret({
        spec: { target: { template: { templateFrom: [{ configMap: { name: 'db', items: [{ key: 'a' }] } }] } } },
      }),
      'shop/template.yaml': manifest('v1', 'ConfigMap', { data: { a: '${TOKEN}' } }),
    },
  ],
]);
