import type { Finding } from '../findings/finding';
import { groupBy, unique } from '../util/collections';
import type { Report } from './report';

type Related = Finding['related'][number];

/** What a finding offers besides its message. */
export type Help = Pick<Finding, 'advice' | 'command' | 'related'>;

/** Findings with one cause. What they have in common is said once, and the rest beside each. */
export interface Group extends Help, Pick<Finding, 'rule' | 'severity' | 'effect' | 'url'> {
  readonly sentence: string;
  /** Each has a sentence of its own where the group's does not cover it. */
  readonly members: readonly { readonly finding: Finding; readonly sentence: string | null; readonly help: Help }[];
}

export const newFindings = ({ findings }: Report): Finding[] => findings.filter(({ status }) => status === 'new');

const fewestAlike = 3;

/**
 * In the order of the findings, so the worst come first. Findings whose causes are worded apart still have one when they
 * all point at the same other place, such as a store, with the same advice.
 */
export function groupsOf(findings: readonly Finding[]): Group[] {
  const kindOf = ({ severity, rule, effect }: Finding) => `${severity} ${rule} ${effect}`;
  const rootOf = (finding: Finding) =>
    finding.related.length ? JSON.stringify([kindOf(finding), finding.advice, finding.related]) : undefined;
  const shared = new Set(
    [...groupBy(findings, rootOf)].flatMap(([root, alike]) =>
      root && unique(alike.map(({ cause }) => cause)).length >= fewestAlike ? alike : [],
    ),
  );
  const keyOf = (finding: Finding) => (shared.has(finding) ? rootOf(finding) : `${kindOf(finding)} ${finding.cause}`);
  return Array.from(groupBy(findings, keyOf).values(), groupOf);
}

function groupOf(findings: [Finding, ...Finding[]]): Group {
  const [first] = findings;
  const alike = (part: 'message' | 'cause' | 'advice' | 'command') =>
    findings.every((finding) => finding[part] === first[part]);
  const [sameCause, sameAdvice, sameCommand] = [alike('cause'), alike('advice'), alike('command')];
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
    sentence: alike('message')
      ? first.message
      : sameCause
        ? first.cause
        : `${first.message} The other ${findings.length - 1} are like it.`,
    advice: sameAdvice ? first.advice : null,
    command: sameCommand ? first.command : null,
    related: Array.from(mentions.values(), ([place]) => place).filter(isCommon),
    members: findings.map((finding) => ({
      finding,
      sentence: sameCause || finding === first ? null : finding.message,
      help: {
        advice: sameAdvice ? null : finding.advice,
        command: sameCommand ? null : finding.command,
        related: finding.related.filter((place) => !isCommon(place)),
      },
    })),
  };
}
