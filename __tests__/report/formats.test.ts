import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import Ajv from 'ajv-draft-04';
import { describe, expect, test } from 'vitest';
import { render, renderGuide } from '../../src/report';
import { markdownPage } from '../../src/report/markdown';
import { finding, guide, operator, report } from '../support/reports';
import { commandsIn } from '../support/workflow-run';

const related = [{ file: 'infra/eso.yaml', line: 9, message: 'The pin.' }];
const typical = report({
  operators: [operator()],
  findings: [
    finding({ related, fix: 'safe' }),
    finding({ related, fix: 'safe', file: 'apps/wéb #1.yaml', message: 'The API server will refuse `web`.' }),
    finding({ severity: 'warning', effect: 'drift', rule: 'gitops-ownership', line: 4, message: 'See [a](1) {0}.' }),
    finding({ status: 'existing', file: 'old.yaml', message: 'From before.' }),
  ],
  notChecked: [{ file: 'x.yaml.j2', reason: 'it is a Jinja template' }],
});

describe.each(['text', 'markdown', 'github'])('%s', (format) => {
  test('says a cause and its fix once, with each place, the release and what was not checked', async () => {
    const output = (await render(typical, format)).replace(/^::.*\n/gm, '');
    expect(output.match(/no longer served|The pin/g)).toEqual(['no longer served', 'The pin']);
    const expected = ['2 new errors and 1 new warning', 'apps/db.yaml:1', 'apps/wéb #1.yaml:1', '0.16.2 → 0.17.0'];
    for (const text of [
      ...expected,
      'infra/eso.yaml:9',
      'Jinja',
      '5 secret resources',
      'in the base, so not counted: 1 error',
    ])
      expect(output).toContain(text);
    expect(output).not.toContain('From before');
  });

  test('keeps a command that differs beside its own place', async () => {
    const findings = ['a', 'b'].map((name) => finding({ file: `${name}.yaml`, command: `show ${name}` }));
    expect(await render(report({ findings }), format)).toMatch(/a\.yaml:1[^]*show a[^]*b\.yaml:1[^]*show b/);
  });

  test('never calls an empty run a pass', async () => {
    const output = await render(report({ resources: 0 }), format);
    expect(output).toContain('No secret resources found');
    expect(output).not.toMatch(/problems|✅/);
  });

  test('says how to set a release that is unknown', async () => {
    const operators = [operator({ release: null, baseRelease: null, source: null, way: null })];
    expect(await render(report({ operators }), format)).toMatch(/release unknown.*--operator external-secrets=RELEASE/);
  });
});

test.each([
  [{ findings: [finding()] }, 'make the fix that each error gives.'],
  [{ findings: [finding({ fix: 'safe' })] }, 'apply the patch below.'],
  [{ findings: [finding({ fix: 'safe' }), finding()] }, 'apply the patch below, which mends 1 of the 2 errors.'],
  [{ findings: [finding({ fix: 'safe' })], guides: [guide()] }, 'do not merge this as it is.'],
])('markdown opens with what happens and the next step %#', async (fields, todo) => {
  const plan = async () => ({ files: ['apps/db.yaml'], diff: '+a\n', leftOut: [] });
  const [, , gist] = (await render(report(fields), 'markdown', { plan })).split('\n');
  expect(gist).toContain(`manifests are refused on apply (1 file).<br>**What to do:** ${todo}`);
});

test('text has colour only when asked', async () => {
  const [plain, coloured] = [await render(typical, 'text'), await render(typical, 'text', { colour: true })];
  expect(coloured).not.toBe(plain);
  expect(stripVTControlCharacters(coloured)).toBe(plain);
});

test('a guide is drawn only when its path has stops', async () => {
  expect(await renderGuide(guide(), 'markdown')).toMatch(
    /```mermaid\nflowchart LR\n.*0\.9\.13.*stop at 0\.16\.2.*0\.17\.0/,
  );
  expect(await renderGuide(guide(), 'text')).toMatch(/0\.9\.13 → 0\.16\.2 → 0\.17\.0[^]*Stage 1[^]*git diff/);
  const harmless = guide({ path: ['0.9.13', '0.17.0'], stages: [], verdict: 'Harmless.' });
  expect(await renderGuide(harmless, 'text')).toBe('External Secrets 0.9.13 → 0.17.0: Harmless.\n');
  expect(await renderGuide(harmless, 'markdown')).not.toContain('mermaid');
});

test('a page is cut by whole sections, and says how many findings it left out', () => {
  const findings = Array.from({ length: 900 }, (_, line) => finding({ line, cause: `${line}`, command: 'echo é' }));
  const page = markdownPage(
    { ...report({ findings, guides: [guide()] }), notChecked: typical.notChecked },
    { maxBytes: 20_000 },
  );
  const times = (text) => page.split(text).length - 1;
  expect(Buffer.byteLength(page)).toBeLessThanOrEqual(20_000);
  expect([times('<details>'), times('```') % 2]).toEqual([times('</details>'), 0]);
  for (const text of ['900 new errors', `${900 - times('echo é')} findings left out`, 'Upgrade guide', 'Jinja'])
    expect(page).toContain(text);
});

test('annotations start at the pin, then the diff, and stop at ten a level', async () => {
  const findings = Array.from({ length: 12 }, (_, index) => finding({ file: `${index}.yaml`, related }));
  const output = await render(report({ findings, operators: [operator()] }), 'github', {
    touches: (file) => file === '11.yaml',
    fromRoot: (file) => `deploy/${file}`,
  });
  const commands = commandsIn(output);
  expect(commands).toHaveLength(10);
  expect(commands.slice(0, 3).map(({ file }) => file)).toEqual([
    'deploy/infra/eso.yaml',
    'deploy/11.yaml',
    'deploy/0.yaml',
  ]);
  expect(output).toContain('3 more errors');
});

describe('sarif', () => {
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);
  const runOf = async (given) => {
    const log = JSON.parse(await render(given, 'sarif'));
    validate(log);
    expect(validate.errors).toBeNull();
    return log.runs[0];
  };

  test('is valid when empty', async () => {
    expect((await runOf(report())).results).toEqual([]);
  });

  test('has every finding, with its rule, fingerprint and an encoded path', async () => {
    const { results, tool } = await runOf(typical);
    expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(
      typical.findings.map(({ rule }) => rule),
    );
    expect(results.map(({ baselineState }) => baselineState)).toEqual(['new', 'new', 'new', 'unchanged']);
    expect(results[1].partialFingerprints['finding/v1']).toBe(typical.findings[1].fingerprint);
    expect(results[1].locations[0].physicalLocation.artifactLocation.uri).toBe('apps/w%C3%A9b%20%231.yaml');
    expect(results[2].message.text).toContain('See \\[a\\](1) {{0}}.');
  });
});

test('junit fails what the check fails, and skips what is old or not checked', async () => {
  expect(await render(typical, 'junit')).toContain('tests="6" failures="2" errors="0" skipped="2"');
  expect(await render(typical, 'junit', { failOn: 'warning' })).toContain('failures="3"');
  expect(await render(report(), 'junit')).toContain('tests="1" failures="0"');
});

test('gitlab lists every finding as Code Quality takes it', async () => {
  const items = JSON.parse(await render(typical, 'gitlab'));
  expect(items.map(({ severity }) => severity)).toEqual(['critical', 'critical', 'minor', 'critical']);
  expect(items[0]).toEqual({
    description: 'The API server will refuse `db`. Fix: Use `v1`.',
    check_name: 'api-version-unserved',
    fingerprint: typical.findings[0].fingerprint,
    severity: 'critical',
    location: { path: 'apps/db.yaml', lines: { begin: 1 } },
  });
});
