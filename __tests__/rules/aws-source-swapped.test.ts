import { awsSecret, awsSource } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const before = awsSecret({ stringDataFrom: awsSource() });

ruleCases('aws-source-swapped', 'aws-secret-operator', [
  ['the same version', 'warning wrong', awsSecret({ dataFrom: awsSource() }), { before }],
  ['a new version', 'none', awsSecret({ dataFrom: awsSource({ versionId: 'b' }) }), { before }],
]);
