import { cloudVersion, direct, directContext } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const release = '1.155.1';
const abandon = { deletionPolicy: 'ABANDON' };

ruleCases('kcc-direct-version', 'config-connector', [
  ['deletionPolicy', 'error deleted', cloudVersion(abandon, direct), { release }],
  [
    'deletionPolicy with the annotation',
    'none',
    cloudVersion(abandon, { ...direct, 'cnrm.cloud.google.com/deletion-policy': 'abandon' }),
    { release },
  ],
  ['deletionPolicy under Terraform', 'none', cloudVersion(abandon), { release }],
  ['the annotation before 1.126.0', 'none', cloudVersion(abandon, direct), { release: '1.125.0' }],
  [
    'an override for the namespace',
    'error deleted',
    { 'db.yaml': cloudVersion(abandon), 'system/context.yaml': directContext('SecretManagerSecretVersion') },
    { release },
  ],
  [
    'an override for another namespace',
    'none',
    [cloudVersion(abandon), directContext('SecretManagerSecretVersion', 'other')],
    { release },
  ],
  [
    'an override for the other kind',
    'none',
    [cloudVersion(abandon), directContext('SecretManagerSecret')],
    { release },
  ],
  ['an inline value', 'error wrong', cloudVersion({ secretData: { value: 'example' } }, direct), { release }],
  ['isSecretDataBase64', 'error wrong', cloudVersion({ isSecretDataBase64: true }, direct), { release }],
  ['no enabled', 'error fails', cloudVersion({ enabled: undefined }, direct), { release }],
  ['resourceID with data', 'warning wrong', cloudVersion({ resourceID: '1' }, direct), { release }],
  ['none of these', 'none', cloudVersion({}, direct), { release }],
]);
