import { project } from '../util/project';
import type { Annotation } from '../report/annotations';
import { hasPlan } from '../report/plan-wording';
import { count, listed } from '../util/words';
import type { GitHubApi } from './api';
import { createCheckRun, mostInCheckRun } from './check-run';
import { commentBytes, keepComment } from './comment';
import type { WorkflowEvent } from './event';
import type { Inputs } from './inputs';
import type { Outcome } from './outcome';
import { describeFailure, isNotFound, isRefusal } from './retry';
import { suggest } from './suggestions';

export interface Write {
  readonly what: string;
  readonly permission: 'pull-requests: write' | 'checks: write';
  /** May give a line for the log. */
  perform(api: GitHubApi): Promise<string | void>;
}

/** What this run has to write through the API. */
export function writesFor(outcome: Outcome, overflow: readonly Annotation[], event: WorkflowEvent, inputs: Inputs) {
  const { identity, label } = inputs;
  const { report, suggestions, lines } = outcome;
  const isClean = outcome.isClean && !(inputs.commentOnPlan && hasPlan(report));
  const pull = event.payload.pull_request;
  const writes: Write[] = [];
  if (pull && inputs.comment)
    writes.push({
      what: 'the comment',
      permission: 'pull-requests: write',
      perform: (api) =>
        keepComment(api, { pullNumber: pull.number, identity, isClean, page: outcome.page(commentBytes) }),
    });
  if (pull && inputs.suggestions && suggestions.length > 0)
    writes.push({
      what: 'the suggestions',
      permission: 'pull-requests: write',
      perform: (api) => suggest(api, pull, suggestions, lines),
    });
  if (overflow.length > 0)
    writes.push({
      what: 'the check run with the other annotations',
      permission: 'checks: write',
      async perform(api) {
        const name = label ? `${project.name} (${label.slice(0, 80)})` : project.name;
        const commit = pull?.head.sha ?? event.sha;
        await createCheckRun(api, { name, commit, summary: outcome.page(commentBytes), annotations: overflow });
        return `The check run ${name} has ${count(Math.min(overflow.length, mostInCheckRun), 'more annotation')}.`;
      },
    });
  return writes;
}

/** A write that fails never changes the verdict. `trouble` says in one message what failed, and how to allow it. */
export async function performAll(
  api: GitHubApi,
  writes: readonly Write[],
): Promise<{ log: string[]; trouble?: string }> {
  const log: string[] = [];
  const failures: string[] = [];
  const refused: Write[] = [];
  const [missing, granted] = [new Set<string>(), new Set<string>()];
  for (const write of writes) {
    if (missing.has(write.permission)) {
      refused.push(write);
      continue;
    }
    try {
      const line = await write.perform(api);
      if (line) log.push(line);
      granted.add(write.permission);
    } catch (error) {
      if (isRefusal(error) && !(isNotFound(error) && granted.has(write.permission))) {
        missing.add(write.permission);
        refused.push(write);
      } else failures.push(`Could not write ${write.what}: ${describeFailure(error)}.`);
    }
  }
  if (refused.length > 0) {
    const permissions = listed(Array.from(missing, (permission) => `\`${permission}\``));
    const remedy = api.isPersonal
      ? 'Grant that in the settings of the personal token. Only an app or `GITHUB_TOKEN` can make a check run.'
      : "The workflow's `permissions` can grant that, to Dependabot too, but not to a fork.";
    failures.push(
      `Could not write ${listed(refused.map(({ what }) => what))}: the token lacks ${permissions}. ${remedy}`,
    );
  }
  return { log, trouble: failures.join(' ') || undefined };
}
