import { awsSecret, awsSource } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const both = (first, second) =>
  awsSecret({ stringDataFrom: awsSource({ versionId: first }), dataFrom: awsSource({ versionId: second }) });

ruleCases('aws-change-ignored', 'aws-secret-operator', [
  ['only dataFrom changes', 'error wrong', both('a', 'b'), { before: both('a', 'a') }],
  ['both change', 'none', both('b', 'b'), { before: both('a', 'a') }],
  [
    'dataFrom is the only source',
    'none',
    awsSecret({ dataFrom: awsSource({ versionId: 'b' }) }),
    { before: awsSecret({ dataFrom: awsSource() }) },
  ],
  [
    'only secretId changes',
    'warning wrong',
    awsSecret({ stringDataFrom: awsSource({ secretId: 'other' }) }),
    { before: awsSecret({ stringDataFrom: awsSource() }) },
  ],
]);
