import { encrypted, sopsSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const data = { password: encrypted('abcd') };
const old = (version) => sopsSecret({ data }, { version });

ruleCases('sops-old-api-version', 'sops-secrets-operator', [
  ['v1alpha2 at 0.3.2', 'error wrong', old('v1alpha2'), { release: '0.3.2', says: 'fix --decrypt --write db.yaml' }],
  [
    'v1alpha2 at 0.3.0, which refuses it',
    'none',
    old('v1alpha2'),
    { release: '0.3.0', also: ['api-version-unserved'] },
  ],
  ['v1alpha2 at 0.2.2', 'none', old('v1alpha2'), { release: '0.2.2' }],
  ['v1alpha2, release unknown', 'warning wrong', old('v1alpha2')],
  ['v1alpha1 at 0.14.3', 'error wrong', old('v1alpha1'), { release: '0.14.3' }],
  ['v1alpha1 at 0.15.0', 'error deleted', old('v1alpha1'), { release: '0.15.0' }],
  ['v1alpha1 at 0.0.10', 'none', old('v1alpha1'), { release: '0.0.10' }],
  ['v1alpha3', 'none', sopsSecret({ stringData: data }), { release: '0.21.1' }],
]);
