import type { Place } from '../findings/finding';
import type { FixPlan, Suggestion } from '../fixes/plan';
import { type Annotation, annotationsOf } from '../report/annotations';
import { newFindings } from '../report/groups';
import { markdownPage } from '../report/markdown';
import { hasPlan } from '../report/plan-wording';
import type { renderingOf } from '../report/rendering';
import type { Report } from '../report/report';
import { urlPath } from '../report/url-path';
import { fixesOf } from '../report/wording';
import { unique } from '../util/collections';
import type { History } from './base';
import type { WorkflowEvent } from './event';
import { headLines, type HeadLines, sameLines } from './head-lines';

/** A report in GitHub's terms: paths from the root, and lines of the commit that the reviewer sees. */
export interface Outcome {
  readonly report: Report;
  readonly plan: FixPlan | undefined;
  readonly annotations: readonly Annotation[];
  /** Those in files that the change edits, by the checkout's lines. */
  readonly suggestions: readonly Suggestion[];
  readonly lines: HeadLines;
  /** Whether there is nothing to say but the plan. */
  readonly isClean: boolean;
  page(maxBytes?: number, moreNotes?: readonly string[]): string;
}

export interface RunCircumstances {
  readonly event: WorkflowEvent;
  readonly history: History;
  readonly rendering: ReturnType<typeof renderingOf>;
  readonly label: string;
  readonly notes: readonly string[];
}

const headNotFetched = "The pull request's head could not be fetched, so line numbers are the checkout's.";

export async function outcomeOf(report: Report, circumstances: RunCircumstances): Promise<Outcome> {
  const { event, history, rendering, label } = circumstances;
  const { fromRoot, touches } = rendering;
  const findings = newFindings(report);
  const isClean = findings.length + report.policyChanges.length + report.guides.length === 0;
  const plan = fixesOf(report).safe > 0 ? await rendering.plan() : undefined;

  const places = [
    ...findings.flatMap((finding) => [finding, ...finding.related]),
    ...report.policyChanges,
    ...report.plan.flatMap(({ writers }) => writers.slice(0, 1)),
    ...report.planNotes,
    ...report.operators.flatMap(({ source }) => source ?? []),
  ];
  const files = unique(places.map(({ file }) => file));
  const head = event.payload.pull_request?.head.sha;
  const needsHead = head && history.head && (!isClean || hasPlan(report));
  const mapped = needsHead
    ? await headLines(history, head, new Set([...files.map(fromRoot), ...(plan?.files ?? [])]))
    : undefined;
  const notes = [...circumstances.notes, ...(needsHead && !mapped ? [headNotFetched] : [])];
  const lines = mapped ?? sameLines;
  const edited = new Set(files.filter(touches).map(fromRoot));

  const urlOf = ({ file, line }: Place) => {
    const path = fromRoot(file);
    const onHead = mapped?.exact(path, line);
    const commit = onHead ? head : (history.head ?? event.sha);
    return `${event.repositoryUrl}/blob/${commit}/${urlPath(path)}#L${onHead ?? line}`;
  };
  return {
    report,
    plan,
    annotations: annotationsOf(report, rendering).map((annotation) => ({
      ...annotation,
      line: lines.nearest(annotation.file, annotation.line),
    })),
    // A suggestion on a guessed line would overwrite the wrong one.
    suggestions: mapped && plan ? plan.suggestions.filter(({ file }) => edited.has(file)) : [],
    lines,
    isClean,
    page: (maxBytes, moreNotes = []) =>
      markdownPage(report, { plan, urlOf, label, notes: [...notes, ...moreNotes], maxBytes, runUrl: event.runUrl }),
  };
}
