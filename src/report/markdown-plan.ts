import { unique } from '../util/collections';
import { count } from '../util/words';
import type { ReportSection } from './fit';
import { placeLink, type UrlOf } from './markdown-findings';
import { bullet, folded, link, paragraphs, prose } from './markdown-syntax';
import { blocksOf, blockTitle, hasPlan, type Plan, type PlanBlock, type PlanRow, totalOf } from './plan-wording';

const labels: Record<PlanRow['action'], string> = {
  create: '🟢&nbsp;create',
  update: '🟡&nbsp;change',
  replace: '🟠&nbsp;replace',
  delete: '🔴&nbsp;delete',
  orphan: '⚪&nbsp;leave',
  note: '❔',
};

/** The one line under the verdict. */
export function planTotal(report: Plan): string | undefined {
  if (!hasPlan(report)) return undefined;
  const environments = unique([...report.plan, ...report.planNotes].map(({ environment }) => environment ?? ''));
  const title =
    environments.length > 1 ? `Secrets in ${environments.length} environments` : blockTitle({ environments });
  return `**${prose(title)}:** ${totalOf(report.plan)}`;
}

/** A bar ends a cell even inside code, and its escape can itself be escaped, so a look-alike stands in. */
const cell = (lines: readonly string[]): string => lines.map(prose).join('<br>').replaceAll('|', '¦');

function table(rows: readonly PlanRow[], urlOf: UrlOf | undefined): string {
  const lines = rows.map(({ action, title, place, what, who }) => {
    // What wrote a Secret that goes is no longer there to link to.
    const isThere = place && action !== 'delete' && action !== 'orphan';
    const secret = link(cell([title]), !isThere ? undefined : urlOf?.(place)?.replaceAll('|', '%7C'));
    return `| ${labels[action]} | ${secret} | ${cell(what)} | ${cell(who)} |`;
  });
  return lines.length ? ['| | Secret | What changes | Who reads it |', '|---|---|---|---|', ...lines].join('\n') : '';
}

/** As many of the first items as take no more than about `bytes` when shown. */
function firstOf<T>(items: readonly T[], bytes: number, show: (item: T) => string): T[] {
  let left = bytes;
  const end = items.findIndex((item) => (left -= Buffer.byteLength(show(item))) < 0);
  return items.slice(0, end < 0 ? undefined : end);
}

const mostOpenRows = 12;
const mostOpenBlocks = 4;

function blockText(block: PlanBlock, isAlone: boolean, bytes: number, urlOf: UrlOf | undefined): string {
  const rows = block.rows.filter(({ action }) => action !== 'note');
  const notes = block.rows.filter(({ action }) => action === 'note');
  const parts = 2 + rows.slice(0, mostOpenRows).filter(({ members }) => members.length).length;
  const noteText = ({ what, place }: PlanRow) =>
    bullet(`${labels.note} ${prose(`${what.join(' ')}.`)} ${place ? placeLink(place, urlOf) : ''}`);
  const shortened = (all: readonly PlanRow[], share: number, show: (some: readonly PlanRow[]) => string) => {
    const some = firstOf(all, bytes * share, (row) => show([row]));
    return paragraphs(show(some), some.length < all.length && `And ${all.length - some.length} more.`);
  };
  const tableOf = (all: readonly PlanRow[], share: number) => shortened(all, share, (some) => table(some, urlOf));
  const listOf = (all: readonly PlanRow[]) => shortened(all, 0.1, (some) => some.map(noteText).join('\n'));
  const [open, rest] = [rows.slice(0, mostOpenRows), rows.slice(mostOpenRows)];
  return paragraphs(
    !isAlone && `**${prose(blockTitle(block))}:** ${block.total}`,
    tableOf(open, 0.5),
    ...open.map(
      ({ members, title }) => members.length > 0 && folded(`The ${title}, one by one`, tableOf(members, 0.6 / parts)),
    ),
    rest.length > 0 && folded(`${count(rest.length, 'more row')}`, tableOf(rest, 0.6 / parts)),
    listOf(notes.slice(0, mostOpenRows)),
    notes.length > mostOpenRows &&
      folded(count(notes.length - mostOpenRows, 'more note'), listOf(notes.slice(mostOpenRows))),
  );
}

/** The full form has every row. The brief one takes about `bytes`. */
export function planSection(report: Plan, bytes: number, urlOf: UrlOf | undefined): ReportSection[] {
  const blocks = blocksOf(report);
  const showing = (most: number) => {
    const shown = blocks.slice(0, Math.max(mostOpenBlocks, most / 2500));
    const texts = shown.map((block) =>
      blockText(block, blocks.length === 1 && block.environments.length === 1, most / shown.length, urlOf),
    );
    const rest = paragraphs(
      ...texts.slice(mostOpenBlocks),
      shown.length < blocks.length && `And ${blocks.length - shown.length} more.`,
    );
    return paragraphs(...texts.slice(0, mostOpenBlocks), rest && folded('Other environments', rest));
  };
  if (!blocks.length) return [];
  const full = showing(Infinity);
  return [{ full, brief: Buffer.byteLength(full) > bytes ? showing(bytes) : full }];
}
