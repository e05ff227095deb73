import type { Finding } from '../findings/finding';
import type { Guide } from '../guide/guide';
import type { Severity } from '../rules/rule';
import { project } from '../util/project';
import { count, listed, shellWord } from '../util/words';
import { type Group, groupsOf, type Help, newFindings } from './groups';
import { guideTitle, stageTitle } from './guide-wording';
import type { ReportContext } from './rendering';
import type { Report } from './report';
import { type Line, printed, type Style, titled } from './text-lines';
import { planParagraphs } from './text-plan';
import {
  coverageOf,
  effectLabels,
  existingOf,
  fixArguments,
  fixesOf,
  judgedAgainst,
  notCheckedOf,
  resourceOf,
  verdictOf,
} from './wording';

const colours: Record<Severity, Style> = { error: 'red', warning: 'yellow', notice: 'blue' };

/** The verdict comes last, where a terminal leaves the reader. */
export function render(report: Report, { colour }: ReportContext): string {
  const paragraphs = [
    ...planParagraphs(report),
    ...groupsOf(newFindings(report)).map(groupLines),
    ...report.guides.map(upgradeLines),
    titled(
      'This change alters what is checked',
      report.policyChanges.map(({ file, line, message }) => `${file}:${line} ${message}`),
    ),
    notCheckedLines(report),
    titled(
      'Judged against',
      report.operators.map((each) => judgedAgainst(each, each.source && `${each.source.file}:${each.source.line}`)),
    ),
    closingLines(report),
  ];
  return printed(paragraphs, colour);
}

export const notCheckedLines = (report: Report): Line[] =>
  titled(
    'Not checked',
    notCheckedOf(report).map(({ files, reason }) => `${listed(files, 'and', 10)}: ${reason}`),
  );

/** An outline, so that the findings stay on the screen. */
function upgradeLines(guide: Guide): Line[] {
  const { operator, from, to, verdict, stages, dangers } = guide;
  const command = `${project.name} guide ${shellWord(operator.id)} --from ${from} --to ${to}`;
  return [
    ['bold', `${guideTitle(guide)}: ${verdict}`],
    ...stages.map((stage, index) => `  ${index + 1}. ${stageTitle(stage)}`),
    ...dangers.map(({ text }) => `  Danger: ${text}`),
    ...(stages.length > 0 ? [`  \`${command}\` gives every step.`] : []),
  ];
}

function groupLines(group: Group): Line[] {
  const { severity, effect, rule, sentence, members } = group;
  const places = members.length > 1 ? `, ${members.length} places` : '';
  return [
    [colours[severity], `${severity}: ${effectLabels[effect]} (${rule}${places})`],
    `  ${sentence}`,
    ...members.flatMap(({ finding, sentence: own, help }): Line[] => [
      ['cyan', `    ${placeLine(finding)}`],
      ...(own ? [`      ${own}`] : []),
      ...helpLines(help, '      '),
    ]),
    ...helpLines(group, '  '),
  ];
}

const placeLine = (finding: Finding): string =>
  `${finding.file}:${finding.line}:${finding.column}  ${resourceOf(finding)}`.trimEnd();

const helpLines = ({ related, advice, command }: Help, indent: string): Line[] => [
  ...related.map(({ file, line, message }): Line => ['dim', `${indent}See ${file}:${line}: ${message}`]),
  ...(advice ? [`${indent}Fix: ${advice}`] : []),
  ...(command ? [`${indent}  ${command}`] : []),
];

function verdictStyle({ summary }: Report): Style {
  if (summary.errors) return 'red';
  return summary.warnings || !summary.resources ? 'yellow' : 'green';
}

function closingLines(report: Report): Line[] {
  const { safe, review } = fixesOf(report);
  const fix = `${project.name} ${fixArguments(report)}`;
  const existing = existingOf(report);
  const [first] = newFindings(report);
  return [
    ...(existing ? [`${existing} A check without a base lists them.`] : []),
    ...(safe ? [`\`${fix} --write\` mends ${count(safe, 'finding')}.`] : []),
    ...(review ? [`\`${fix} --review\` prints a patch to review for ${count(review, 'finding')}.`] : []),
    ...(first ? [['dim', `\`${project.name} explain ${first.rule}\` says more about a rule.`] as const] : []),
    [verdictStyle(report), `${verdictOf(report)}. ${coverageOf(report)}`],
  ];
}
