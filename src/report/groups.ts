import { groupBy } from '../collections';
import type { Finding, Report } from '../findings/finding';

/** What a finding offers besides its message. */
export type Help = Pick<Finding, 'advice' | 'command' | 'related'>;

/** Findings with one cause. What they all have in common is said once, and the rest beside each. */
export interface Group extends Help, Pick<Finding, 'rule' | 'severity' | 'effect' | 'url'> {
  readonly sentence: string;
  readonly members: readonly { readonly finding: Finding; readonly help: Help }[];
}

export const newFindings = ({ findings }: Report): Finding[] => findings.filter(({ status }) => status === 'new');

/** In the order of the findings, so the worst come first. */
export const groupsOf = (findings: readonly Finding[]): Group[] =>
  Array.from(
    groupBy(findings, ({ severity, rule, effect, cause }) => `${severity} ${rule} ${effect} ${cause}`).values(),
    groupOf,
  );

function groupOf(findings: [Finding, ...Finding[]]): Group {
  const [first] = findings;
  const alike = (part: (finding: Finding) => unknown) => {
    const expected = part(first);
    return findings.every((finding) => part(finding) === expected);
  };
  const same = {
    advice: alike(({ advice }) => advice),
    command: alike(({ command }) => command),
    related: alike(({ related }) => JSON.stringify(related)),
  };
  const helpOf = (finding: Finding, shared: boolean): Help => ({
    advice: same.advice === shared ? finding.advice : null,
    command: same.command === shared ? finding.command : null,
    related: same.related === shared ? finding.related : [],
  });
  return {
    rule: first.rule,
    severity: first.severity,
    effect: first.effect,
    url: first.url,
    sentence: alike(({ message }) => message) ? first.message : first.cause,
    ...helpOf(first, true),
    members: findings.map((finding) => ({ finding, help: helpOf(finding, false) })),
  };
}
