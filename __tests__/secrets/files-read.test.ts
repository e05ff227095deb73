import { expect, test } from 'vitest';
import { externalSecret } from '../support/manifests';
import { cli, directoryWith } from '../support/repository';
import { consumerOf } from '../support/secrets';

test('PREFLIGHT_DEBUG gives each file that is not read its own reason, and none to a file that is', () => {
  const cwd = directoryWith({ 'db.yaml': externalSecret(), 'web.yaml': consumerOf('db'), 'db.txt': externalSecret() });
  const { stderr } = cli(cwd, ['check'], { env: { ...process.env, PREFLIGHT_DEBUG: '1' } });
  expect(stderr).toContain('"web.yaml": it names no secret kind');
  expect(stderr).toContain('"db.txt": its extension is not that of a manifest');
  expect(stderr).not.toMatch(/"db.yaml": its? /);
});
