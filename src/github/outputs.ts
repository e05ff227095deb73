import { appendFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setOutput } from '@actions/core';
import { project } from '../util/project';
import { render } from '../report';
import type { ReportContext } from '../report/rendering';
import type { Outcome } from './outcome';

/** The files go outside the checkout, where no later step commits them by accident. */
export async function setOutputs(outcome: Outcome, rendering: ReportContext): Promise<void> {
  const { report, plan } = outcome;
  const directory = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), `${project.name}-`));
  const saved = (name: string, content: string) => {
    writeFileSync(join(directory, name), content);
    return join(directory, name);
  };
  const { errors, warnings, notices, existing, resources } = report.summary;
  const outputs = {
    errors,
    warnings,
    notices,
    existing,
    resources,
    'secrets-changed': report.plan.length,
    'not-checked': report.notChecked.length,
    base: report.base ?? '',
    'patch-file': plan?.diff ? saved('fixes.patch', plan.diff) : '',
    'json-file': saved('report.json', await render(report, 'json')),
    'markdown-file': saved('report.md', outcome.page()),
    'sarif-file': saved('report.sarif', await render(report, 'sarif', rendering)),
    'junit-file': saved('junit.xml', await render(report, 'junit', rendering)),
    'gitlab-file': saved('gl-code-quality-report.json', await render(report, 'gitlab', rendering)),
  };
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
}

/** The runner drops a summary past 1 MiB whole. */
const summaryBytes = 1_000_000;

export function writeSummary(outcome: Outcome, notes: readonly string[]): void {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (path) appendFileSync(path, outcome.page(summaryBytes, notes));
}
