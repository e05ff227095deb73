import type { Finding } from '../findings/finding';
import { project } from '../util/project';
import type { ReportContext } from './rendering';
import type { FailOn, Report } from './report';
import { safeLine } from './safe-text';
import { coverageOf, explanationOf, releaseOf, verdictOf } from './wording';

interface TestCase {
  readonly name: string;
  readonly file?: string;
  readonly line?: number;
  readonly outcome: 'failure' | 'skipped' | 'system-out';
  readonly details: readonly string[];
}

/** A test case for each finding and each thing not checked, and one for the run, so that the suite is never empty. */
export function render(report: Report, { failOn = 'error' }: ReportContext): string {
  const cases: TestCase[] = [
    ...report.findings.map((finding) => caseOf(finding, failOn)),
    ...report.notChecked.map(
      ({ file, reason }): TestCase => ({ name: `not checked: ${file}`, file, outcome: 'skipped', details: [reason] }),
    ),
    {
      name: 'secret resources',
      outcome: report.summary.resources > 0 ? 'system-out' : 'skipped',
      details: [`${verdictOf(report)}.`, coverageOf(report), ...report.operators.map(releaseOf)],
    },
  ];
  const total = (wanted: TestCase['outcome']) => cases.filter(({ outcome }) => outcome === wanted).length;
  const totals = { name: project.name, tests: cases.length, failures: total('failure'), errors: 0 };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes({ ...totals, skipped: total('skipped') })}>`,
    ...cases.map(caseElement),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function caseOf(finding: Finding, failOn: FailOn): TestCase {
  const { rule, file, line, column, status, severity } = finding;
  const place = { name: `${rule} at ${file}:${line}:${column}`, file, line };
  if (status === 'existing')
    return { ...place, outcome: 'skipped', details: [`Already in the base: ${finding.message}`] };
  // `never` spares the exit status alone: a report that is only read should still show the errors.
  const isFailure = severity === 'error' || (severity === 'warning' && failOn === 'warning');
  return { ...place, outcome: isFailure ? 'failure' : 'system-out', details: explanationOf(finding) };
}

function caseElement({ name, file, line, outcome, details }: TestCase): string {
  const message = attributes({ message: outcome === 'system-out' ? undefined : details[0] });
  return [
    `    <testcase${attributes({ name, classname: file ?? project.name, file, line })}>`,
    `      <${outcome}${message}>${details.map(xmlText).join('\n')}</${outcome}>`,
    '    </testcase>',
  ].join('\n');
}

const attributes = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${xmlText(String(value))}"`))
    .join('');

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const xmlText = (text: string): string => safeLine(text).replace(/[&<>"]/g, (character) => entities[character] ?? '');
