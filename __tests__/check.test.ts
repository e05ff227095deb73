import { expect, test } from 'vitest';
import { externalSecret, secret } from './support/manifests';
import { checkChange, checkFiles } from './support/repository';

test('counts secret resources and nothing else', async () => {
  const report = await checkFiles({
    'db.yaml': [externalSecret(), secret({ name: 'other' }), { apiVersion: 'v1', kind: 'ConfigMap' }],
    'ignored/db.yaml': externalSecret(),
    '.gitignore': 'ignored/\n',
  });
  expect(report.summary.resources).toBe(2);
});

test('names the commit that it compared with', async () => {
  const report = await checkChange({ 'db.yaml': externalSecret() }, { 'db.yaml': null });
  expect(report).toMatchObject({ base: expect.stringMatching(/^\w{40}$/), summary: { resources: 0 } });
});
