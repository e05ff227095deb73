import { helmRelease } from '../support/manifests';
import { csi, mounted } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const driver = (values) => helmRelease('secrets-store-csi-driver', '1.5.6', values);
const syncing = csi.vault(
  [mounted.vault()],
  {},
  { secretObjects: [{ secretName: 'db', type: 'Opaque', data: [{ objectName: 'db', key: 'password' }] }] },
);

ruleCases('csi-sync-disabled', 'secrets-store-csi-driver', [
  ['turned off', 'error fails', [driver({ syncSecret: { enabled: false } }), syncing]],
  ['left off', 'warning fails', [driver({ enableSecretRotation: true }), syncing]],
  ['a chart with no values', 'warning fails', [driver(), syncing]],
  ['turned on', 'none', [driver({ syncSecret: { enabled: true } }), syncing]],
  ['no chart', 'none', syncing, { release: '1.5.6' }],
  ['no Secret is asked for', 'none', [driver({ syncSecret: { enabled: false } }), csi.vault([mounted.vault()])]],
]);
