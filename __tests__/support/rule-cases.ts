import { expect, test } from 'vitest';
import { checkChange, checkFiles, findingsFor } from './repository';

/** Files by path, from one manifest, a list of them, or files already. */
const filesOf = (input) => (Array.isArray(input) || input.apiVersion ? { 'db.yaml': input } : input);

/**
 * Tests one rule. A case is a title, the finding as "severity effect" (several joined by commas, or `none`), the
 * manifests, and optionally the `release` that runs, the manifests `before` the change, words that the finding `says`,
 * and the other rules that may `also` report an error.
 */
export function ruleCases(rule, operator, cases) {
  test.each(cases.map(([title, expected, input, options = {}]) => [title, expected, input, options]))(
    '%s: %s',
    async (_, expected, input, { release, before, says, also = [] }) => {
      const options = { operators: release ? { [operator]: release } : {} };
      const report = await (before
        ? checkChange(filesOf(before), filesOf(input), options)
        : checkFiles(filesOf(input), options));
      const found = findingsFor(report, rule).filter(({ status }) => status === 'new');
      expect(found.map(({ severity, effect }) => `${severity} ${effect}`).join(', ') || 'none').toBe(expected);
      if (says) expect(JSON.stringify(found)).toContain(says);

      const others = report.findings.filter((each) => each.rule !== rule && !also.includes(each.rule));
      const errors = others.filter(({ severity, status }) => severity === 'error' && status === 'new');
      expect(errors.map((each) => `${each.rule}: ${each.message}`)).toEqual([]);
      expect(JSON.stringify(report)).not.toContain('ENC[');
    },
  );
}
