import { externalSecret } from '../support/manifests';
import { clusterWide } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

function selecting(fields) {
  const resource = clusterWide(externalSecret({ spec: { target: { name: 'shared' } } }));
  return { ...resource, spec: { ...resource.spec, namespaces: undefined, ...fields } };
}
const byExpression = (operator, values) =>
  selecting({ namespaceSelectors: [{ matchExpressions: [{ key: 'team', operator, values }] }] });
const byName = (name) => selecting({ namespaceSelectors: [{ matchLabels: { 'kubernetes.io/metadata.name': name } }] });

ruleCases('eso-namespace-selection', 'external-secrets', [
  ['an operator that does not exist', 'error fails', byExpression('Equals', ['a'])],
  ['In without values', 'error fails', byExpression('In')],
  ['Exists with values', 'error fails', byExpression('Exists', ['a'])],
  ['In with values', 'none', byExpression('In', ['a'])],
  ['no selector', 'warning wrong', selecting({})],
  ['an empty selector, which selects all', 'none', selecting({ namespaceSelectors: [{}] })],
  ['a name that is taken', 'warning fails', [externalSecret(), byName('shop')]],
  ['a name that is taken elsewhere', 'none', [externalSecret(), byName('billing')]],
]);
