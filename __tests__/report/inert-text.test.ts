import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { formats, render } from '../../src/report';
import { prose } from '../../src/report/markdown-syntax';
import { finding, guide, operator, report } from '../support/reports';
import { commandsIn } from '../support/workflow-run';

const pieces = [
  [' ', '    ', '\t', '\n', '\r', '\u001b[2J', '\u0085', '\u202e', '\u200b', '\0', 'a'],
  ['::', '::add-mask::', '##[', '#', '[', '%0A'],
  ['`', '``', '```', '~~~', '\\', '- ', '1. ', '> ', '|', '**', '_', '[a](b)', '[a]: b'],
  ['@octocat', '#12', 'GH-12', ':tada:', '$x$', 'https://evil.test', 'www.evil.test'],
  ['<img src=x>', '</details>', '<!--', ']]>', '"', '&#64;'],
].flat();
const awkward = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
const forAll = (check) => fc.assert(fc.asyncProperty(awkward, check), { seed: 1, numRuns: 300 });

/** Every field that the repository can reach holds `text`. */
function reportWith(text) {
  const place = { file: text, line: 1, message: text };
  const resource = { kind: text, namespace: text, name: text };
  const each = { ...place, cause: text, advice: text, command: text, related: [place], resource, fix: 'safe' };
  const steps = [{ text, commands: [text], files: [text, text] }];
  return report({
    findings: [finding(each), finding({ ...each, message: `Named \`${text}\`.`, command: `echo ${text}` })],
    operators: [operator({ title: text, way: text, source: place })],
    guides: [guide({ operator: { title: text }, verdict: text, stages: [{ where: 'cluster', title: text, steps }] })],
    policyChanges: [place],
    notChecked: [{ file: text, reason: text }],
  });
}

const renderWith = (text, format) =>
  render(reportWith(text), format, {
    plan: async () => ({ files: [text], diff: ` ${text}\n`, leftOut: [{ file: text, reason: text }] }),
  });

test.each(formats)('%s gives a terminal no control character and a runner no command', (format) =>
  forAll(async (text) => {
    const output = await renderWith(text, format);
    expect(output).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cf}]|##\[/u);
    expect(commandsIn(output).map(({ name }) => name)).toEqual(format === 'github' ? ['error', 'error'] : []);
  }),
);

test('json keeps the text exactly', () =>
  forAll(async (text) => {
    expect(JSON.parse(await renderWith(text, 'json'))).toEqual(reportWith(text));
  }));

test('junit has the same elements whatever the text', async () => {
  const skeleton = (xml) => xml.replace(/"[^"<]*"/g, '').match(/<[^>]*>|&(?!amp;|lt;|gt;|quot;)/g);
  const expected = skeleton(await renderWith('a', 'junit'));
  await forAll(async (text) => {
    expect(skeleton(await renderWith(text, 'junit'))).toEqual(expected);
  });
});

const markdown = new MarkdownIt({ html: true, linkify: true });

test('markdown has the same tags whatever the text, and nothing that GitHub would link', async () => {
  const outsideCode = (page) => markdown.render(page).replace(/<code[^>]*>[^<]*<\/code>/g, '');
  // Text that is blank leaves a paragraph or a line break out.
  const tagsOf = (html) => html.match(/<(?!\/?p>|br>)[^>]*>/g);
  const expected = tagsOf(outsideCode(await renderWith('a', 'markdown')));
  await forAll(async (text) => {
    const html = outsideCode(await renderWith(`${text}a`, 'markdown'));
    expect(tagsOf(html)).toEqual(expected);
    expect(html).not.toMatch(/@octocat|(?<!&amp;)#12|GH-12|:tada:|\$x|evil\.test/);
  });
});

test('prose reads as it was written', () => {
  expect(markdown.renderInline(prose('Set `a_b` to <b> *or* ask @ops.'))).toBe(
    'Set <code>a_b</code> to &lt;b&gt; *or* ask <code>@ops.</code>',
  );
});
