import { csi, mounted } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const syncing = (objectName, fields) => ({
  secretObjects: [{ secretName: 'db', type: 'Opaque', data: [{ objectName, key: 'password' }], ...fields }],
});

ruleCases('csi-secret-objects', 'secrets-store-csi-driver', [
  ['a whole entry', 'none', csi.aws([mounted.aws()], {}, syncing('prod_db'))],
  [
    'no type',
    'error fails',
    csi.aws([mounted.aws()], {}, syncing('prod_db', { type: undefined })),
    { says: '"fix":"review"' },
  ],
  ['no data', 'error fails', csi.aws([mounted.aws()], {}, syncing('prod_db', { data: [] }))],
  ['the name with its slash', 'error fails', csi.aws([mounted.aws()], {}, syncing('prod/db')), { says: 'prod_db' }],
  [
    'the slash, with no translation',
    'none',
    csi.aws([mounted.aws()], { pathTranslation: 'False' }, syncing('prod/db')),
  ],
  ['the name behind an alias', 'error fails', csi.azure([mounted.azure({ objectAlias: 'alias' })], {}, syncing('db'))],
  [
    'a part of a JSON secret',
    'none',
    csi.aws([mounted.aws({ jmesPath: [{ path: 'a', objectAlias: 'part' }] })], {}, syncing('part')),
  ],
  ['one of several versions', 'none', csi.azure([mounted.azure({ objectVersionHistory: 2 })], {}, syncing('db/1'))],
  ['half of a certificate', 'none', csi.azure([mounted.azure()], {}, syncing('db.crt'))],
  ['a GCP path', 'none', csi.gcp([mounted.gcp('/versions/1')], {}, syncing('db'))],
  ['objects set at deploy time', 'none', csi.aws('${OBJECTS}', {}, syncing('db'))],
  [
    'a third key for TLS',
    'error fails',
    csi.vault(
      [mounted.vault()],
      {},
      syncing('db', {
        type: 'kubernetes.io/tls',
        data: ['tls.crt', 'tls.key', 'ca.crt'].map((key) => ({ objectName: 'db', key })),
      }),
    ),
  ],
]);
