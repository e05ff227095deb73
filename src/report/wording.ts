// Sentences that the formats share. As in a report, spans between backticks are code.
import type { Finding, OperatorRelease } from '../findings/finding';
import { rulesOf } from '../findings/judge';
import { builtInOperators } from '../operators';
import type { Effect } from '../rules/rule';
import { groupBy, unique } from '../util/collections';
import { count, listed, shellWord } from '../util/words';
import { newFindings } from './groups';
import type { Report } from './report';

export const effectLabels: Record<Effect, string> = {
  deleted: 'Secret deleted',
  exposed: 'Value exposed in Git',
  wrong: 'Silently wrong Secret',
  refused: 'Refused on apply',
  fails: 'Applies, then fails',
  drift: 'Stays out of sync',
  advice: 'Advice',
};

/** "21 new errors and 1 new warning", or what it means that there are none. */
export function verdictOf({ summary, base, notChecked }: Report): string {
  const fresh = base ? 'new ' : '';
  const totals = Object.entries({ error: summary.errors, warning: summary.warnings, notice: summary.notices })
    .filter(([, total]) => total > 0)
    .map(([severity, total]) => count(total, fresh + severity));
  if (totals.length > 0) return listed(totals);
  if (summary.resources === 0) return 'No secret resources found, so nothing was checked';
  return `No ${fresh}problems found${notChecked.length > 0 ? ' in what could be checked' : ''}`;
}

export function coverageOf({ summary, base }: Report): string {
  const compared = base ? `, compared with \`${base.slice(0, 7)}\`` : '';
  const suppressed = summary.suppressed ? ` ${count(summary.suppressed, 'finding')} suppressed.` : '';
  return `Checked ${count(summary.resources, 'secret resource')}${compared}.${suppressed}`;
}

export const hasMoved = ({ baseRelease, release }: OperatorRelease): boolean =>
  baseRelease !== null && baseRelease !== release;

/** "External Secrets 0.16.2 → 0.17.0", or how to set a release that is unknown. */
export function releaseOf(operator: OperatorRelease): string {
  const { id, title, release, baseRelease, range } = operator;
  const now = release ?? (range && `between ${range[0]} and ${range[1]}`);
  if (!now)
    return `${title} (release unknown), so only what breaks in every release is an error. Set it with \`--operator ${id}=RELEASE\` or under \`operators\` in \`.secrets-preflight.yml\``;
  return `${title} ${hasMoved(operator) ? `${baseRelease} → ` : ''}${now}`;
}

/** The release with how and where it is pinned. `source` is that place, as the format writes one. */
export function judgedAgainst(operator: OperatorRelease, source: string | null, show = (text: string) => text): string {
  const origin = [operator.way && show(operator.way), source].filter(Boolean).join(', ');
  return show(releaseOf(operator)) + (origin && ` (${origin})`);
}

export function resourceOf({ resource }: Finding): string {
  if (!resource?.name) return resource?.kind ?? '';
  return `${resource.kind} \`${resource.namespace ? `${resource.namespace}/` : ''}${resource.name}\``;
}

/** For formats that show one finding at a time. */
export const explanationOf = ({ message, advice, command }: Finding): string[] => [
  message,
  ...(advice ? [`Fix: ${advice}`] : []),
  ...(command ? [command] : []),
];

export function existingOf({ findings, summary }: Report): string | undefined {
  if (summary.existing === 0) return undefined;
  const existing = findings.filter(({ status }) => status === 'existing');
  const totals = Array.from(
    groupBy(existing, ({ severity }) => severity),
    ([severity, { length }]) => count(length, severity),
  );
  const rules = unique(existing.map(({ rule }) => `\`${rule}\``));
  return `Already in the base, so not counted: ${listed(totals)} (${listed(rules)}).`;
}

export const notCheckedOf = ({ notChecked }: Report): { reason: string; files: string[] }[] =>
  Array.from(
    groupBy(notChecked, ({ reason }) => reason),
    ([reason, entries]) => ({ reason, files: entries.map(({ file }) => file) }),
  );

/** How many new findings have a fix of each kind. */
export function fixesOf(report: Report): { safe: number; review: number } {
  const byFix = groupBy(newFindings(report), ({ fix }) => fix);
  return { safe: byFix.get('safe')?.length ?? 0, review: byFix.get('review')?.length ?? 0 };
}

/** Whether a fix is for something that only shows beside the base, such as a default that a bump changes. */
function needsBase(report: Report): boolean {
  const aboutChange = new Set(rulesOf(builtInOperators).flatMap((rule) => ('change' in rule ? rule.id : [])));
  return newFindings(report).some(({ rule, fix }) => fix && aboutChange.has(rule));
}

/** The arguments that make `fix` see the releases and the change that this run saw. */
export const fixArguments = (report: Report): string =>
  [
    'fix',
    ...(report.base && needsBase(report) ? [`--base ${report.base.slice(0, 12)}`] : []),
    ...report.operators
      .filter(({ way, release }) => way === '--operator' && release)
      .map(({ id, release }) => `--operator ${shellWord(`${id}=${release}`)}`),
  ].join(' ');
