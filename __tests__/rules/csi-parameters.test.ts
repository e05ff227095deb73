import { csi, mounted } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const arn = 'arn:aws:secretsmanager:eu-west-1:111122223333:secret:db';
const aws = (fields) => csi.aws([mounted.aws(fields)]);

ruleCases('csi-parameters', 'secrets-store-csi-driver', [
  ['no provider', 'error fails', csi.aws([mounted.aws()], {}, { provider: undefined })],
  ['no parameters', 'error fails', csi.aws([], {}, { parameters: undefined })],
  ['another provider', 'none', csi.aws('[', {}, { provider: 'akeyless' })],
  ['broken YAML', 'error fails', csi.aws('- objectName: a\n objectType: b\n')],
  ['a placeholder', 'none', csi.aws('$OBJECTS')],
  [
    'aws: whole',
    'none',
    csi.aws(
      [mounted.aws({ jmesPath: [{ path: 'a', objectAlias: 'a' }], filePermission: '0400' }), { objectName: arn }],
      { region: 'eu-west-1' },
    ),
  ],
  ['aws: the layout of azure', 'error fails', csi.aws({ array: ['objectName: a'] })],
  ['aws: no name', 'error fails', aws({ objectName: undefined })],
  ['aws: no type', 'error fails', aws({ objectType: undefined }), { says: '"line":10' }],
  ['aws: an unknown type', 'error fails', aws({ objectType: 'ssm' })],
  ['aws: a type against the ARN', 'error fails', aws({ objectName: arn, objectType: 'ssmparameter' })],
  ['aws: an ARN in another region', 'error fails', csi.aws([{ objectName: arn }], { region: 'us-east-1' })],
  [
    'aws: an SSM version with a label',
    'error fails',
    aws({ objectType: 'ssmparameter', objectVersion: 1, objectVersionLabel: 'a' }),
  ],
  ['aws: a name twice', 'error fails', csi.aws([mounted.aws(), mounted.aws()])],
  ['aws: a name twice, with an alias', 'none', csi.aws([mounted.aws(), mounted.aws({ objectAlias: 'a' })])],
  ['aws: an alias twice', 'error fails', aws({ objectAlias: 'a', jmesPath: [{ path: 'a', objectAlias: 'a' }] })],
  ['aws: half a jmesPath', 'error fails', aws({ jmesPath: [{ path: 'a' }] })],
  ['aws: a short permission', 'error fails', aws({ filePermission: '400' })],
  ['aws: a failover with no region', 'error fails', aws({ objectAlias: 'a', failoverObject: { objectName: 'b' } })],
  ['aws: a misspelt alias', 'warning wrong', aws({ objectAlais: 'a' })],
  [
    'azure: whole',
    'none',
    csi.azure([mounted.azure({ objectEncoding: 'base64' })], { tenantID: undefined, tenantId: 'tenant' }),
  ],
  ['azure: maps in the array', 'error fails', csi.azure({ array: [mounted.azure()] })],
  ['azure: no vault', 'error fails', csi.azure([mounted.azure()], { keyvaultName: '' })],
  ['azure: no tenant', 'error fails', csi.azure([mounted.azure()], { tenantID: undefined })],
  ['azure: an unknown type', 'error fails', csi.azure([mounted.azure({ objectType: 'certificate' })])],
  [
    'azure: PFX for a certificate',
    'error fails',
    csi.azure([mounted.azure({ objectType: 'cert', objectFormat: 'pfx' })]),
  ],
  [
    'azure: two identities',
    'error fails',
    csi.azure([mounted.azure()], { usePodIdentity: 'true', useVMManagedIdentity: 'true' }),
  ],
  [
    'gcp: whole',
    'none',
    csi.gcp([mounted.gcp('/versions/1'), { resourceName: 'projects/$PROJECT/secrets/a/versions/1', path: 'a' }]),
  ],
  ['gcp: objects for secrets', 'error fails', csi.gcp([], { secrets: undefined, objects: '- a' })],
  ['gcp: a bare name', 'error fails', csi.gcp([{ resourceName: 'db', path: 'db' }])],
  ['vault: whole', 'none', csi.vault([mounted.vault()])],
  ['vault: no role', 'error fails', csi.vault([mounted.vault()], { roleName: undefined })],
  ['vault: no objects', 'error fails', csi.vault([])],
  ['vault: a name twice', 'error fails', csi.vault([mounted.vault(), mounted.vault()])],
  ['vault: objectPath', 'error fails', csi.vault([{ objectName: 'db', objectPath: '/db' }])],
  [
    'vault: both mount paths',
    'error fails',
    csi.vault([mounted.vault()], { vaultKubernetesMountPath: 'a', vaultAuthMountPath: 'a' }),
  ],
]);
