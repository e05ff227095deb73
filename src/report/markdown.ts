import type { FixPlan } from '../fixes/plan';
import type { Guide } from '../guide/guide';
import { project } from '../util/project';
import { count } from '../util/words';
import { fit, fixed, type ReportSection } from './fit';
import { gistOf } from './gist';
import { groupsOf, newFindings } from './groups';
import { guideTitle, stageTitle } from './guide-wording';
import { groupSection, icons, placeLink, type UrlOf } from './markdown-findings';
import { guideSteps } from './markdown-guide';
import { planSection, planTotal } from './markdown-plan';
import { code, codeBlock, folded, link, paragraphs, prose, someBullets } from './markdown-syntax';
import type { ReportContext } from './rendering';
import type { Report } from './report';
import { safeLine } from './safe-text';
import { coverageOf, existingOf, fixArguments, fixesOf, judgedAgainst, notCheckedOf, verdictOf } from './wording';

export interface Page {
  readonly plan?: FixPlan;
  readonly urlOf?: UrlOf;
  /** Tells the page from those of other jobs. */
  readonly label?: string;
  /** What the reader should know about the run itself. */
  readonly notes?: readonly string[];
  readonly maxBytes?: number;
  /** Where to read what does not fit. */
  readonly runUrl?: string;
}

export const render = async (report: Report, { plan }: ReportContext): Promise<string> =>
  markdownPage(report, { plan: fixesOf(report).safe > 0 ? await plan?.() : undefined });

/** Who reads a comment may have only the Action. */
const uninstalledCli = `npx git+${project.url}.git`;

const mostOpenGroups = 5;
/** For the heading, the gist, the totals and the note on what was left out, which always appear. */
const reservedBytes = 2500;

/** In order: what a reviewer must know, what to do about it, the findings, the plan, and the small print. The plan goes before mere notices. */
export function markdownPage(report: Report, page: Page): string {
  const { plan, urlOf, label, notes = [], maxBytes = Infinity, runUrl } = page;
  const groups = groupsOf(newFindings(report)).map((group) => ({ ...groupSection(group, urlOf), group }));
  const open = groups
    .filter(({ group }) => group.severity === groups[0]?.group.severity || group.effect === 'deleted')
    .slice(0, mostOpenGroups);
  const rest = groups.filter((section) => !open.includes(section));
  const policy = policySection(report, urlOf);
  const guides = report.guides.map(guideSection);
  const patch = plan ? patchSection(report, plan) : [];
  const secrets = planSection(report, maxBytes / 2, urlOf);
  const closing = [
    ...notCheckedSection(report),
    ...notes.map((note) => fixed(`> ${prose(note)}`)),
    ...releasesSection(report, urlOf),
  ];

  const byImportance = [...policy, ...closing, ...open, ...secrets, ...guides, ...patch, ...rest];
  const chosen = fit(byImportance, maxBytes - reservedBytes);
  const shown = (sections: readonly ReportSection[]) =>
    sections.flatMap((section) => chosen.get(section) ?? []).join('\n\n');
  const total = (sections: typeof groups) => sections.reduce((sum, { group }) => sum + group.members.length, 0);
  const missing = total(groups.filter((section) => !chosen.has(section)));
  const more = rest.filter((section) => chosen.has(section));
  const isUrgent = report.summary.errors + report.summary.warnings + policy.length + guides.length > 0;
  const gist = gistOf(report, patch.length > 0);

  return `${paragraphs(
    `### ${iconOf(report)} ${project.name}${label ? ` ${code(label.slice(0, 80))}` : ''}: ${verdictOf(report)}`,
    planTotal(report),
    gist && `**What happens:** ${gist.happens}<br>**What to do:** ${gist.todo}`,
    !isUrgent && shown(secrets),
    shown([...policy, ...guides, ...patch, ...open]),
    more.length > 0 && folded(count(total(more), 'more finding'), shown(more)),
    isUrgent && shown(secrets) && paragraphs('#### 📋 Plan', shown(secrets)),
    byImportance.some((section) => chosen.get(section) !== section.full) &&
      `**Shortened to fit${missing ? `, with ${count(missing, 'finding')} left out` : ''}.** The totals count everything, and ${link('the run', runUrl)} has it all.`,
    shown(closing),
    `<sub>${prose(`${coverageOf(report)} ${existingOf(report) ?? ''}`)}</sub>`,
  )}\n`;
}

function iconOf({ summary }: Report): string {
  if (summary.errors || summary.warnings) return icons[summary.errors ? 'error' : 'warning'];
  return summary.resources ? '✅' : icons.notice;
}

/** A list of any length, with its first few items as the brief form. */
function listSection<T>(
  items: readonly T[],
  show: (item: T) => string,
  wrap: (list: string) => string,
): ReportSection[] {
  if (items.length === 0) return [];
  return [{ brief: wrap(someBullets(items, 10, show)), full: wrap(someBullets(items, items.length, show)) }];
}

const policySection = ({ policyChanges }: Report, urlOf: UrlOf | undefined): ReportSection[] =>
  listSection(
    policyChanges,
    (change) => `${placeLink(change, urlOf)} ${prose(change.message)}`,
    (list) => paragraphs(`${icons.warning} **This change alters what is checked.** Make sure that it should.`, list),
  );

export const notCheckedSection = (report: Report): ReportSection[] =>
  listSection(
    notCheckedOf(report).flatMap(({ files, reason }) => files.map((file) => ({ file, reason }))),
    ({ file, reason }) => `${code(file)}: ${prose(reason)}`,
    (list) => folded(`Not checked: ${count(report.notChecked.length, 'item')}`, list),
  );

function releasesSection({ operators }: Report, urlOf: UrlOf | undefined): ReportSection[] {
  const lines = operators.map(
    (each) => `Judged against ${judgedAgainst(each, each.source && placeLink(each.source, urlOf), prose)}`,
  );
  return lines.length > 0 ? [fixed(`<sub>${lines.join('<br>')}</sub>`)] : [];
}

/** The verdict and the stages are in sight. The steps are one click away. */
function guideSection(guide: Guide): ReportSection {
  const stages = guide.stages.map((stage, index) => `${index + 1}. ${prose(stageTitle(stage))}`);
  const showing = (mostFiles: number) => {
    const steps = guideSteps(guide, mostFiles);
    const install =
      steps.includes(`${project.name} `) &&
      `Without installing it, run ${code(project.name)} as ${code(uninstalledCli)}.`;
    return paragraphs(
      `**${prose(guideTitle(guide))}:** ${prose(guide.verdict)}`,
      stages.length > 1 && stages.join('\n'),
      steps && folded('<b>Upgrade guide</b>: each step, its commands and the way back', paragraphs(steps, install)),
    );
  };
  return { brief: showing(10), full: showing(Infinity) };
}

function patchSection(report: Report, { diff, files, leftOut }: FixPlan): ReportSection[] {
  if (!diff && leftOut.length === 0) return [];
  const lines = diff.replace(/\r?\n$/, '').split(/\r?\n/);
  const survivesCopying = !diff.includes('\r') && lines.every((line) => safeLine(line) === line);
  const command = codeBlock([`${uninstalledCli} ${fixArguments(report)} --write`], 'sh');
  const showing = (withDiff: boolean) =>
    folded(
      `<b>Patch</b>: safe fixes for ${count(files.length, 'file')}`,
      paragraphs(
        withDiff && survivesCopying ? 'Copy the patch into `git apply`, or run:' : 'To apply the patch, run:',
        command,
        withDiff && codeBlock(lines, 'diff'),
        leftOut.length > 0 && 'Not in the patch:',
        someBullets(leftOut, 10, ({ file, reason }) => `${code(file)}: ${prose(reason)}`),
      ),
    );
  return [{ brief: showing(false), full: showing(diff !== '') }];
}
