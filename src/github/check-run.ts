import type { Annotation } from '../report/annotations';
import { count } from '../util/words';
import type { GitHubApi } from './api';
import { withRetries } from './retry';

const perRequest = 50;

/** Twenty requests. GitHub allows 80 writes a minute, shared by all of the repository's workflows. */
export const mostInCheckRun = 1000;

const levels = { error: 'failure', warning: 'warning', notice: 'notice' } as const;

interface CheckRun {
  readonly name: string;
  readonly commit: string;
  /** Markdown. */
  readonly summary: string;
  readonly annotations: readonly Annotation[];
}

/** Holds the annotations that the runner has no room for. It is neutral, since the job carries the verdict. */
export async function createCheckRun({ octokit, repository }: GitHubApi, run: CheckRun): Promise<void> {
  const annotations = run.annotations.slice(0, mostInCheckRun).map(({ severity, file, line, title, message }) => ({
    path: file,
    start_line: line,
    end_line: line,
    annotation_level: levels[severity],
    title,
    message,
  }));
  const outputFrom = (start: number) => ({
    title: count(annotations.length, 'more annotation'),
    summary: run.summary,
    annotations: annotations.slice(start, start + perRequest),
  });
  const { data } = await withRetries(() =>
    octokit.rest.checks.create({
      ...repository,
      name: run.name,
      head_sha: run.commit,
      status: 'completed',
      conclusion: 'neutral',
      output: outputFrom(0),
    }),
  );
  for (let start = perRequest; start < annotations.length; start += perRequest)
    await withRetries(() =>
      octokit.rest.checks.update({ ...repository, check_run_id: data.id, output: outputFrom(start) }),
    );
}
