import { describe, expect, test } from 'vitest';
import { application, chart } from './support/secrets';
import { graphOf } from './support/graph';
import { checkChange, findingsFor } from './support/repository';
import { helpers, namings, secretNamed, values } from './support/chart-names';

const installed = (templates, helm = {}) => {
  const app = application('chart', { name: 'web', automated: { prune: true } });
  app.spec.source.helm = helm;
  return { 'app.yaml': app, 'chart/values.yaml': values, ...chart({ '_helpers.tpl': helpers, ...templates }) };
};
const namesIn = async (files) => (await graphOf(files)).secrets.flatMap(({ writers }) => writers[0].name ?? []);

describe('the names in a local chart', () => {
  test.each(namings)('%s', async (_, template, expected) => {
    expect(await namesIn(installed({ 'secret.yaml': template }))).toEqual(expected);
  });

  test('follow the values and the release name that the Application gives', async () => {
    const template = secretNamed('{{ .Release.Name }}-{{ .Values.db.name }}');
    const helm = { releaseName: 'blue', valuesObject: { db: { name: 'main' } } };
    expect(await namesIn(installed({ 'secret.yaml': template }, helm))).toEqual(['blue-main']);
  });

  test.each([
    ['a random part', '{{ randAlpha 5 | lower }}'],
    ['a value that is not set', '{{ .Values.nothing }}'],
    ['a variable that is assigned again', '{{ $a := "x" }}{{ $a = "y" }}{{ $a }}'],
    ['a template that includes itself', '{{ include "loop" . }}'],
    ['text that is no name', '{{ .Values.password }}'],
  ])('stay unknown with %s', async (_, name) => {
    expect(await namesIn(installed({ 'secret.yaml': secretNamed(name) }))).toEqual([]);
  });

  test('stay unknown when nothing shows how the chart is installed, or a values file is elsewhere', async () => {
    const files = installed({ 'secret.yaml': secretNamed('{{ .Values.db.name }}') }, { valueFiles: ['other.yaml'] });
    expect(await namesIn(files)).toEqual([]);
    const { 'app.yaml': _, ...bare } = files;
    expect(await namesIn(bare)).toEqual([]);
  });

  test('lead from a Secret that goes to a reader that never spells its name', async () => {
    const pod = `apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      envFrom:
        - secretRef:
            name: {{ include "shop.fullname" . }}
`;
    const base = installed({ 'secret.yaml': secretNamed('{{ .Release.Name }}-shop'), 'pod.yaml': pod });
    const report = await checkChange(base, { 'chart/templates/secret.yaml': null });
    expect(findingsFor(report, 'secret-deleted').map(({ message }) => message)).toEqual([
      expect.stringContaining('web-shop'),
    ]);
  });
});
