import { groupBy } from '../util/collections';
import type { Suggestion } from '../fixes/plan';
import { project } from '../util/project';
import { fenced, paragraphs, prose } from '../report/markdown-syntax';
import { count } from '../util/words';
import type { GitHubApi } from './api';
import type { PullRequest } from './event';
import { type HeadLines, hunksOf } from './head-lines';
import { withRetries } from './retry';

/** Past this many, the patch serves a reviewer better. */
const mostSuggestions = 30;

const marker = `<!-- ${project.name} suggestion -->`;

interface ReviewComment {
  readonly path: string;
  readonly line?: number;
  readonly body: string;
}

/** One review with the fixes that are inside the diff and have not been suggested before. */
export async function suggest(api: GitHubApi, pull: PullRequest, fixes: readonly Suggestion[], lines: HeadLines) {
  const { octokit } = api;
  const target = { ...api.repository, pull_number: pull.number };
  const files = await withRetries(() => octokit.paginate(octokit.rest.pulls.listFiles, { ...target, per_page: 100 }));
  const hunks = new Map(files.map(({ filename, patch }) => [filename, hunksOf(patch ?? '')]));

  // GitHub refuses the whole review for one comment that is not within a single hunk.
  const wanted = fixes
    .flatMap((fix) => onHead(fix, lines) ?? [])
    .filter(({ file, startLine, endLine }) =>
      hunks.get(file)?.some(({ start, length }) => start <= startLine && endLine < start + length),
    )
    .slice(0, mostSuggestions)
    .map(reviewComment);
  if (wanted.length === 0) return;

  await withRetries(async () => {
    const earlier = await octokit.paginate(octokit.rest.pulls.listReviewComments, { ...target, per_page: 100 });
    const comments = notYetMade(wanted, earlier);
    if (comments.length === 0) return;
    const body = `${project.name} suggests ${count(comments.length, 'safe fix', 'safe fixes')}.`;
    await octokit.rest.pulls.createReview({ ...target, commit_id: pull.head.sha, event: 'COMMENT', body, comments });
  });
}

/** The same fix by the head's line numbers, if the head has the very same lines. */
function onHead(fix: Suggestion, lines: HeadLines): Suggestion | undefined {
  const { file, startLine, endLine } = fix;
  const start = lines.exact(file, startLine);
  if (start === undefined) return undefined;
  for (let offset = 1; offset <= endLine - startLine; offset++)
    if (lines.exact(file, startLine + offset) !== start + offset) return undefined;
  return { ...fix, startLine: start, endLine: start + endLine - startLine };
}

const reviewComment = ({ file, startLine, endLine, replacement, description }: Suggestion) => ({
  path: file,
  line: endLine,
  side: 'RIGHT',
  ...(startLine < endLine && { start_line: startLine, start_side: 'RIGHT' }),
  body: paragraphs(marker, prose(description), fenced(replacement.replace(/\r?\n$/, ''), 'suggestion')),
});

/** Lines move between pushes, so an earlier comment stands for one fix with the same text anywhere in its file. */
function notYetMade<T extends ReviewComment>(wanted: readonly T[], earlier: readonly ReviewComment[]): T[] {
  const keyOf = ({ path, body }: ReviewComment) => `${path}\0${body.replaceAll('\r', '').trim()}`;
  const made = groupBy(earlier, keyOf);
  return Array.from(groupBy(wanted, keyOf)).flatMap(([key, alike]) => {
    const twins = made.get(key) ?? [];
    const elsewhere = alike.filter(({ line }) => !twins.some((twin) => twin.line === line));
    return elsewhere.slice(0, Math.max(0, alike.length - twins.length));
  });
}
