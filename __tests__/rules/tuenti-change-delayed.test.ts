import { secretDefinition } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const before = secretDefinition();
const labels = { team: 'shop' };

ruleCases('tuenti-change-delayed', 'tuenti-secrets-manager', [
  ['a label alone', 'notice advice', secretDefinition({}, { labels }), { before, release: '2.1.0' }],
  ['a label with new data', 'none', secretDefinition({ key: 'new' }, { labels }), { before, release: '2.1.0' }],
  ['a release that copies none', 'none', secretDefinition({}, { labels }), { before, release: '1.1.0' }],
]);
