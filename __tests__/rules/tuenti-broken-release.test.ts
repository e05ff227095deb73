import { secretDefinition } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

ruleCases('tuenti-broken-release', 'tuenti-secrets-manager', [
  ['2.0.0', 'error fails', secretDefinition(), { release: '2.0.0' }],
  ['2.0.1', 'none', secretDefinition(), { release: '2.0.1' }],
  ['the release is unknown', 'none', secretDefinition()],
]);
