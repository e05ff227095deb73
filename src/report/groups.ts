import type { Finding } from '../findings/finding';
import { groupBy } from '../util/collections';
import type { Report } from './report';

type Related = Finding['related'][number];

/** What a finding offers besides its message. */
export type Help = Pick<Finding, 'advice' | 'command' | 'related'>;

/** Findings with one cause. What they have in common is said once, and the rest beside each. */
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
  const alike = (part: 'message' | 'advice' | 'command') => findings.every((finding) => finding[part] === first[part]);
  const [sameAdvice, sameCommand] = [alike('advice'), alike('command')];
  const keyOf = ({ file, line, message }: Related) => `${line}\0${file}\0${message}`;
  const mentions = groupBy(
    findings.flatMap(({ related }) => related),
    keyOf,
  );
  const isCommon = (place: Related) => (mentions.get(keyOf(place))?.length ?? 0) > findings.length / 2;
  return {
    rule: first.rule,
    severity: first.severity,
    effect: first.effect,
    url: first.url,
    sentence: alike('message') ? first.message : first.cause,
    advice: sameAdvice ? first.advice : null,
    command: sameCommand ? first.command : null,
    related: Array.from(mentions.values(), ([place]) => place).filter(isCommon),
    members: findings.map((finding) => ({
      finding,
      help: {
        advice: sameAdvice ? null : finding.advice,
        command: sameCommand ? null : finding.command,
        related: finding.related.filter((place) => !isCommon(place)),
      },
    })),
  };
}
