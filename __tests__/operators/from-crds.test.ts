import { expect, test } from 'vitest';
import { crdOf, text, version } from '../support/crds';
import { manifest } from '../support/manifests';
import { checkChange, checkFiles } from '../support/repository';

const group = 'vault.acme.example';
const crd = (kind, fields = { owner: text() }) => crdOf(group, kind, [version('v1', { fields })]);
const object = (kind, spec = { owner: 'shop' }) => manifest(`${group}/v1`, kind, { spec });
const errorsIn = ({ findings }) =>
  findings.filter(({ severity }) => severity === 'error').map(({ rule, file }) => `${rule} ${file}`);

test('a kind that is named for secrets is judged by its CRD in the repository', async () => {
  const files = { 'crd.yaml': crd('TeamSecret'), 'good.yaml': object('TeamSecret') };
  const report = await checkFiles({ ...files, 'bad.yaml': object('TeamSecret', { onwer: 'shop' }) });
  expect(errorsIn(report)).toEqual(['unknown-field bad.yaml']);
  expect(report.summary.resources).toBe(2);
});

test('another kind is judged only when its CRD is given', async () => {
  const files = { 'crd.yaml': crd('Locker'), 'bad.yaml': object('Locker', { owner: 1 }) };
  expect((await checkFiles(files)).summary.resources).toBe(0);
  expect(errorsIn(await checkFiles(files, { crds: ['crd.yaml'] }))).toEqual(['invalid-value bad.yaml']);
});

test('an ignored CRD adds no kind', async () => {
  const files = { 'vendor/crd.yaml': crd('TeamSecret'), 'db.yaml': object('TeamSecret') };
  const report = await checkFiles({ ...files, '.secrets-preflight.yml': { ignore: ['vendor'] } });
  expect(report.summary.resources).toBe(0);
});

test.each([
  ['loses a field', crd('TeamSecret', {}), 'crd-schema-narrowed crd.yaml'],
  ['is deleted', null, 'crd-deleted crd.yaml'],
])('a change is reported when the CRD %s', async (_, after, expected) => {
  const base = { 'crd.yaml': crd('TeamSecret'), 'db.yaml': object('TeamSecret') };
  expect(errorsIn(await checkChange(base, { 'crd.yaml': after }))).toContain(expected);
});
