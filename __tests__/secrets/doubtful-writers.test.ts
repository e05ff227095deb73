import { expect, test } from 'vitest';
import { externalSecret } from '../support/manifests';
import { contentOf } from '../support/repository';
import { chart, findingsOfRule, severities } from '../support/secrets';

const [a, b] = ['a', 'b'].map((name) => externalSecret({ name, spec: { target: { name: 'db' } } }));
const optional = (object) => `{{- if .Values.enabled }}\n${String(contentOf(object))}{{- end }}\n`;

test.each([
  ['both are certain', chart({ 'a.yaml': a, 'b.yaml': b }), ['error']],
  ['the first is behind a condition', chart({ 'a.yaml': optional(a), 'b.yaml': b }), ['warning']],
  ['the second is behind a condition', chart({ 'a.yaml': a, 'b.yaml': optional(b) }), ['warning']],
  ['both are behind conditions', chart({ 'a.yaml': optional(a), 'b.yaml': optional(b) }), []],
  ['they are neighbouring applications', { 'apps/a/db.yaml': a, 'apps/b/db.yaml': b }, ['error']],
  ['one of those only bootstraps', { 'apps/a/bootstrap.yaml': a, 'apps/b/db.yaml': b }, []],
])('two owners of one Secret, where %s', async (_, files, expected) => {
  expect(severities(await findingsOfRule('two-writers')(files))).toEqual(expected);
});
