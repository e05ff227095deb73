import { secretDefinition } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

ruleCases('tuenti-encoding', 'tuenti-secrets-manager', [
  ['an unknown encoding', 'error fails', secretDefinition({ encoding: 'hex' })],
  ['base64', 'none', secretDefinition({ encoding: 'base64' })],
  ['the default', 'none', secretDefinition()],
]);
