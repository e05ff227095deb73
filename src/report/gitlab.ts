import type { Severity } from '../rules/rule';
import type { ReportContext } from './rendering';
import type { Report } from './report';
import { safeJson } from './safe-text';
import { explanationOf } from './wording';

const levels: Record<Severity, string> = { error: 'critical', warning: 'minor', notice: 'info' };

/** A Code Quality report. Existing findings are in it too, since GitLab compares it with the target branch's. */
export const render = ({ findings }: Report, { fromRoot = (file) => file }: ReportContext): string =>
  safeJson(
    findings.map((finding) => ({
      description: explanationOf(finding).join(' '),
      check_name: finding.rule,
      fingerprint: finding.fingerprint,
      severity: levels[finding.severity],
      location: { path: fromRoot(finding.file), lines: { begin: finding.line } },
    })),
  );
