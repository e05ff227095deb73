import { expect, test } from 'vitest';
import { manifest } from './support/manifests';
import { checkFiles, findingsFor } from './support/repository';

const secret = manifest('external-secrets.io/v1', 'ExternalSecret', {
  name: 'db',
  spec: { secretStoreRef: { name: 'vault' }, data: [{ secretKey: 'password', remoteRef: { key: 'db' } }] },
});

test.each([
  ['a key that the Secret lacks', 'PASSWORD_FILE', '/secrets/pass', ['warning']],
  ['a key that it has', 'PASSWORD_FILE', '/secrets/password', []],
  ['a file elsewhere', 'PASSWORD_FILE', '/etc/pass', []],
  ['a file of another volume', 'CONFIG_FILE', '/secrets/config', []],
  ['a variable that names no file', 'SOCKET', '/secrets/pass', []],
])('a variable with %s', async (_, name, value, severities) => {
  const volumeMounts = [
    { name: 'db', mountPath: '/secrets/' },
    { name: 'config', mountPath: '/secrets/config', subPath: 'config' },
  ];
  const spec = {
    containers: [{ name: 'web', env: [{ name, value }], volumeMounts }],
    volumes: [
      { name: 'db', secret: { secretName: 'db' } },
      { name: 'config', configMap: { name: 'config' } },
    ],
  };
  const report = await checkFiles({ 'db.yaml': secret, 'web.yaml': manifest('v1', 'Pod', { name: 'web', spec }) });
  expect(findingsFor(report, 'secret-key-missing').map(({ severity }) => severity)).toEqual(severities);
});
