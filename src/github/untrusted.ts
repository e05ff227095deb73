import { resolve } from 'node:path';
import { UsageError } from '../util/errors';
import { resolveIn, treePath } from '../tree/paths';
import { type History, holdsChange } from './base';
import type { WorkflowEvent } from './event';
import type { Inputs } from './inputs';

/** `pull_request_target` checks out none of the change by default, and gives a stranger's change the secrets. */
export async function guardPullRequestTarget(event: WorkflowEvent, history: History, { options }: Inputs) {
  const pullRequest = event.payload.pull_request;
  if (event.name !== 'pull_request_target' || !pullRequest) return;
  if (!(await holdsChange(history, pullRequest)))
    throw new UsageError(
      "Under pull_request_target the checkout has none of the pull request's changes, so a pass would mean nothing. Run on pull_request instead. It works for forks too, with annotations and the job summary in place of the comment.",
    );
  if (options.render)
    throw new UsageError(
      "Under pull_request_target, render would run the pull request's charts next to your secrets. Run on pull_request instead, or turn render and pull-charts off.",
    );
  const kubeconfig = options.cluster?.kubeconfig;
  if (kubeconfig && resolveIn('.', treePath(history.root, resolve(options.cwd, kubeconfig))))
    throw new UsageError(
      'Under pull_request_target the pull request could edit a kubeconfig in the checkout, and a kubeconfig can run programs. Keep it elsewhere.',
    );
}
