import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSpeltOut, mayBecome } from '../../src/util/go/holes';
import { needsOf, withSprig } from '../../src/util/go/template';
import { parseTemplate } from '../../src/util/go/template-parser';
import { malformed, wellFormed } from '../support/go-templates';

const program = fileURLToPath(new URL('../fixtures/go/templates.go', import.meta.url));

/** Each template with what Go's text/template makes of it. */
function inGo(arbitrary, numRuns) {
  const texts = [...new Set(fc.sample(arbitrary, { seed: 17, numRuns }))];
  const env = { ...process.env, CGO_ENABLED: '0', GOPROXY: 'off', GOTOOLCHAIN: 'local' };
  const printed = execFileSync('go', ['run', program], { input: JSON.stringify(texts), env, maxBuffer: 1 << 28 });
  return JSON.parse(printed.toString()).map((outcome, index) => ({ text: texts[index], ...outcome }));
}

test('parses exactly the templates that Go parses', () => {
  const outcomes = inGo(fc.oneof(wellFormed, malformed, malformed), 15_000);
  expect(outcomes.filter(({ text, parses }) => parses !== (typeof parseTemplate(text) === 'object'))).toEqual([]);
  for (const parses of [true, false])
    expect(outcomes.filter((each) => each.parses === parses).length).toBeGreaterThan(3000);
}, 180_000);

test('says that a template fails only when it does in Go, and prints what Go prints', () => {
  const data = new Map(Object.entries({ a: 'x y', b: '1' }));
  const outcomes = inGo(wellFormed, 15_000)
    .filter(({ parses }) => parses)
    .map((outcome) => {
      const { fault, keys, output } = needsOf(outcome.text, withSprig, data);
      const fails = fault?.conditional === false || keys.some(({ key, conditional }) => !conditional && !data.has(key));
      return { ...outcome, fails, ours: output, shape: needsOf(outcome.text).output };
    });
  const [running, failing] = [outcomes.filter(({ runs }) => runs), outcomes.filter(({ runs }) => !runs)];
  expect(running.filter(({ fails }) => fails)).toEqual([]);
  const fits = (ours, output) => ours === undefined || mayBecome(ours, output);
  expect(running.filter(({ ours, shape, output }) => !fits(ours, output) || !fits(shape, output))).toEqual([]);
  expect(running.filter(({ ours }) => isSpeltOut(ours)).length).toBeGreaterThan(150);
  expect(failing.filter(({ fails }) => fails).length / failing.length).toBeGreaterThan(0.9);
}, 180_000);
