import { notCheckedSection } from '../report/markdown';
import { planSection, planTotal } from '../report/markdown-plan';
import { paragraphs, prose } from '../report/markdown-syntax';
import { hasPlan } from '../report/plan-wording';
import type { Report } from '../report/report';
import { safeJson } from '../report/safe-text';
import { notCheckedLines } from '../report/text';
import { printed } from '../report/text-lines';
import { planParagraphs } from '../report/text-plan';
import { check } from '../run/check';
import { oneOf } from '../run/flags';
import { UsageError } from '../util/errors';
import { count } from '../util/words';
import { type Command, inputFlags, inputOptions, parseFlags, wantsColour, withProgress } from './command';

function closingOf(report: Report): string {
  const { summary, base } = report;
  const errors = summary.errors
    ? ` \`check\` finds ${count(summary.errors, 'new error')}, so it may not go as planned.`
    : '';
  return `${hasPlan(report) ? 'Compared' : `No Secret changes${report.notChecked.length ? ' in what could be read' : ''}, compared`} with \`${base?.slice(0, 7)}\`.${errors}`;
}

const renderers = {
  text: (report: Report) =>
    printed([...planParagraphs(report), notCheckedLines(report), [closingOf(report)]], wantsColour()),
  json: ({ version, base, plan, planNotes, notChecked }: Report) =>
    safeJson({ version, base, plan, planNotes, notChecked }),
  markdown(report: Report) {
    const sections = [...planSection(report, Infinity, undefined), ...notCheckedSection(report)];
    return `${paragraphs(planTotal(report), ...sections.map(({ full }) => full), prose(closingOf(report)))}\n`;
  },
};

export const run: Command = async (args) => {
  const { values, positionals } = parseFlags(args, {
    ...inputFlags,
    base: { type: 'string' },
    format: { type: 'string', default: 'text' },
  });
  const format = oneOf('--format', values.format, ['text', 'json', 'markdown']);
  if (!values.base) throw new UsageError('A plan needs a base to compare with, such as --base origin/main.');
  const options = { ...(await inputOptions(values, positionals)), base: values.base };
  process.stdout.write(renderers[format](await withProgress('Planning', () => check(options))));
  return 0;
};
