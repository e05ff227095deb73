import type { Rule } from '../rule';
import { type Break, falloutOf } from './consumers/breaks';
import type { Loss } from './consumers/losses';
import { actionOf, problemAt, titleOf, usageOf } from './consumers/wording';
import { pruning } from '../../deploy/lifecycle';

export const deletesSecret = ({ loss, key }: Break): boolean =>
  loss.secret !== undefined && key === undefined && loss.deleted !== 'never';

export const secretDeleted: Rule = {
  id: 'secret-deleted',
  summary: 'The change deletes a Secret that something still uses',
  severity: 'error',
  effect: 'deleted',
  change(change, report) {
    for (const broken of falloutOf(change).breaks.filter(deletesSecret)) {
      const { loss, isProven } = broken;
      const { secret, deleted } = loss;
      const cause = `${openingFor(loss)} ${titleOf(loss)}${secret?.conduct.applied ? '' : `, because ${actionOf(loss)}`}`;
      report({
        ...problemAt(broken),
        severity: isProven && deleted === 'always' ? 'error' : 'warning',
        message: `${cause}, and ${usageOf(broken)}.`,
        cause: `${cause}, and it is still used.`,
        advice: 'Keep the Secret under that name, or move what uses it in the same change.',
      });
    }
  },
};

function openingFor({ before, after, deleted }: Loss): string {
  if (!after && pruning(before) === 'manual') return 'Once it is pruned, the change deletes';
  return deleted === 'always' ? 'The change deletes' : 'The change may delete';
}
