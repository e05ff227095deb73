import { expect, test } from 'vitest';
import { externalSecret, secret } from '../support/manifests';
import { certificate, findingsOfRule, fixedFile, severities } from '../support/secrets';

const found = findingsOfRule('metadata-not-copied');
const labels = { 'argocd.argoproj.io/secret-type': 'repository' };
const labelled = (template, own = labels) =>
  externalSecret({ metadata: { labels: own }, spec: { target: { template } } });
const reflected = { annotations: { 'reflector.v1.k8s.emberstack.com/reflection-allowed': 'true' } };

test.each([
  ['a template that stops the copying', labelled({}), ['warning']],
  ['an operator that never copies', certificate({}, { metadata: reflected }), ['warning']],
  ['a label that is copied', labelled(undefined), []],
  ['a label that the template repeats', labelled({ metadata: { labels } }), []],
  [
    'a label that a literal prints',
    labelled({
      mergePolicy: 'Merge',
      templateFrom: [{ target: 'Labels', literal: 'argocd.argoproj.io/secret-type: repository' }],
    }),
    [],
  ],
  ['an ordinary label', labelled({}, { team: 'shop' }), []],
  ['a plain Secret', secret({ metadata: { labels } }), []],
])('%s', async (_, resource, expected) => {
  expect(severities(await found({ 'db.yaml': resource }))).toEqual(expected);
});

test('the fix puts the label in the template', async () => {
  const { spec } = await fixedFile({ 'db.yaml': labelled({ type: 'Opaque' }) }, 'db.yaml', { review: true });
  expect(spec.target.template).toEqual({ type: 'Opaque', metadata: { labels } });
});
