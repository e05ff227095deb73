import fc from 'fast-check';
import { expect, test } from 'vitest';
import { offsetOf } from '../../src/manifests/document';
import { chartWith, externalSecretHead, readingOf } from '../support/reading';
import { checkFiles } from '../support/repository';
import { kubectlManifest, kubernetesManifest, secretHead } from '../support/terraform';

const secretValue = 'hunter2XyZ';
const runs = (numRuns) => ({ seed: 20, numRuns: numRuns * Number(process.env.FUZZ_FACTOR ?? 1) });

const yaml = [
  '\n',
  '\n',
  '\n  ',
  '\n    ',
  '\r\n',
  ' ',
  '- ',
  'a: ',
  'b:',
  '|',
  '"',
  "'",
  '[',
  ']',
  '{',
  '}',
  ',',
  '#',
  '\n---\n',
  '\nkind: Secret\n',
  '\napiVersion: v1\n',
  '&x ',
  '*x',
  '\t',
  'é😀',
  '\uFDD0',
  secretValue,
];
const helm = [
  '{{ .Values.a }}',
  '{{- .Values.a -}}',
  '{{ toYaml . | nindent 2 }}',
  '{{ include "a" . }}',
  '{{ . | indent 4 }}',
  '{{ `{{ .a }}` }}',
  '{{ "" }}',
  `{{ "${secretValue}" | quote }}`,
  '{{/* */}}',
  '{{ $a := 1 -}}',
  '{{.}}',
];
const openers = ['{{ if .a }}', '{{- if .b -}}', '{{ range .a }}', '{{- with .a }}', '{{ define "a" }}'];
const variables = [
  '${A}',
  `\${A:=${secretValue}}`,
  '$${A}',
  '${',
  '%{ if a }',
  '%{ endif }',
  '{% if a %}',
  '{{ a }}',
  '{{',
  '}}',
  '<<E',
  '=',
  '(',
  ')',
  '\nsops: {}\n',
  `ENC[${secretValue}]`,
];

const soup = (...words) =>
  fc.array(fc.constantFrom(...words.flat()), { maxLength: 30, size: 'max' }).map((each) => each.join(''));

/** Blocks are balanced, so that most of these reach the masking. */
const template = fc.letrec<{ body: string; block: string }>((tie) => ({
  body: fc
    .array(fc.oneof({ maxDepth: 3 }, fc.constantFrom(...yaml, ...helm), fc.constantFrom(...yaml), tie('block')), {
      maxLength: 7,
    })
    .map((each) => each.join('')),
  block: fc
    .tuple(
      fc.constantFrom(...openers),
      tie('body'),
      fc.option(tie('body'), { freq: 2 }),
      fc.constantFrom('{{ end }}', '{{- end -}}'),
    )
    .map(
      ([opener, body, other, end]) =>
        `${opener}${body}${other === null || opener.includes('define') ? '' : `{{ else }}${other}`}${end}`,
    ),
})).body;

const afterHead = (body) =>
  fc
    .tuple(fc.constantFrom('', `${secretHead}stringData:\n  a: `, externalSecretHead()), body)
    .map((each) => each.join(''));

const inputs = [
  ['Helm templates', afterHead(template).map((text) => chartWith(text))],
  [
    'broken Helm templates',
    afterHead(soup(yaml, helm, openers, ['{{ end }}', '{{ else }}', '{{', '`'])).map((text) => chartWith(text)),
  ],
  ['placeholders', afterHead(soup(yaml, variables)).map((text) => ({ 'a.yaml': text }))],
  [
    'embedded text',
    soup(yaml, helm).map((text) => ({ 'values.yaml': `extra:\n- |\n${(secretHead + text).replace(/^/gm, '  ')}` })),
  ],
  ['heredocs', afterHead(soup(yaml, variables)).map((text) => ({ 'main.tf': kubectlManifest(`${text}\n`) }))],
  [
    'HCL',
    soup(yaml, variables).map((text) => ({
      'main.tf': kubernetesManifest(`apiVersion = "v1"\nkind = "Secret"\na = ${text}\n`),
    })),
  ],
];

test.each(inputs)('%s: masks move nothing, and every position is in the file', async (_, files) => {
  const holds = fc.asyncProperty(files, async (tree) => {
    const { documents, flaws } = await readingOf(tree);
    for (const document of documents.flatMap((each) => [each, ...(each.branches ?? [])])) {
      const { text } = document.file;
      expect(document.offsetOf(['stringData', 'a'], 'value')).toBeLessThanOrEqual(text.length);
      for (const { 0: word, index } of document.yaml?.text.matchAll(/\w+/g) ?? []) {
        expect(text.startsWith(word, document.yaml.offset + index)).toBe(true);
      }
    }
    for (const { site } of flaws) expect(offsetOf(site)).toBeGreaterThanOrEqual(0);
  });
  await fc.assert(holds, runs(300));
});

test.each(inputs)('%s: a check ends, and its report holds no value and no mask', async (_, files) => {
  // As a key the word would be a field name, which reports do show.
  const asValue = files.filter(
    (tree) =>
      !/hunter2XyZ.*[:=]|[{,].*hunter2XyZ/s.test(
        Object.values(tree)
          .at(-1)
          .replace(/\{\{.*?\}\}|\$\{.*?\}/g, (action) => (action.includes(secretValue) ? secretValue : '')),
      ),
  );
  const holds = fc.asyncProperty(asValue, async (tree) => {
    expect(JSON.stringify(await checkFiles(tree))).not.toMatch(/hunter2|\uFDD1/);
  });
  await fc.assert(holds, runs(40));
});
