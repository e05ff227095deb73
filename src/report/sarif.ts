import type { Place } from '../findings/finding';
import type { Severity } from '../rules/rule';
import { uniqueBy } from '../util/collections';
import { project } from '../util/project';
import type { ReportContext } from './rendering';
import type { Report } from './report';
import { safeJson } from './safe-text';
import { urlPath } from './url-path';
import { coverageOf, effectLabels, explanationOf, releaseOf } from './wording';

const levels: Record<Severity, string> = { error: 'error', warning: 'warning', notice: 'note' };
const baselineStates = { new: 'new', existing: 'unchanged' };

/** Code scanning refuses a run with more. The worst come first, so those are kept. */
const mostResults = 25_000;

/** In a SARIF message, brackets make a link and braces a placeholder. */
const messageOf = (text: string) => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

/** Existing findings are in it too: code scanning would close an alert that an upload leaves out. */
export function render(report: Report, { fromRoot = (file) => file }: ReportContext): string {
  const findings = report.findings.slice(0, mostResults);
  const rules = uniqueBy(findings, ({ rule }) => rule);
  const ruleIndexes = new Map(rules.map(({ rule }, index) => [rule, index]));
  const locationOf = ({ file, line }: Place, startColumn?: number) => ({
    physicalLocation: { artifactLocation: { uri: urlPath(fromRoot(file)) }, region: { startLine: line, startColumn } },
  });
  const notes = [
    coverageOf(report),
    ...report.operators.map(releaseOf),
    ...report.notChecked.map(({ file, reason }) => `Not checked: ${file}: ${reason}`),
    ...(findings.length < report.findings.length
      ? [`Only the worst ${mostResults} of ${report.findings.length} findings are listed.`]
      : []),
  ];

  const driver = {
    name: project.name,
    semanticVersion: project.version,
    informationUri: project.url,
    rules: rules.map(({ rule, effect, url }) => ({
      id: rule,
      shortDescription: { text: `${effectLabels[effect]} (${rule})` },
      helpUri: url,
      help: { text: `See ${url}`, markdown: `See [${rule}](${url}).` },
    })),
  };
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ruleIndexes.get(finding.rule),
    level: levels[finding.severity],
    message: messageOf(explanationOf(finding).join('\n')),
    locations: [locationOf(finding, finding.column)],
    relatedLocations: finding.related.map((place, index) => ({
      id: index + 1,
      ...locationOf(place),
      message: messageOf(place.message),
    })),
    // upload-sarif fills in `primaryLocationLineHash` itself, and warns of each result that has another value there:
    // https://github.com/github/codeql-action/blob/main/src/fingerprints.ts
    partialFingerprints: { 'finding/v1': finding.fingerprint },
    baselineState: report.base ? baselineStates[finding.status] : undefined,
    properties: { effect: finding.effect },
  }));
  const invocation = {
    executionSuccessful: true,
    toolExecutionNotifications: notes.map((note) => ({ level: 'note', message: messageOf(note) })),
  };
  return safeJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, columnKind: 'utf16CodeUnits', invocations: [invocation], results }],
  });
}
