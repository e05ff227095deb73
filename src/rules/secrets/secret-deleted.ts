import { pruning } from '../../deploy/lifecycle';
import type { Break } from '../../secrets/breaks';
import type { Removal } from '../../secrets/plan';
import type { Rule } from '../rule';
import { actionOf, problemAt, severityOfBreak, usageOf } from './break-wording';

export const deletesSecret = ({ node, entry, loses }: Break): boolean =>
  node.kind === 'Secret' && loses === 'all' && entry.action === 'delete';

export const secretDeleted: Rule = {
  id: 'secret-deleted',
  summary: 'The change deletes a Secret that something still uses',
  severity: 'error',
  effect: 'deleted',
  change(change, report) {
    for (const broken of change.breaks().filter(deletesSecret)) {
      const { removal } = broken.entry;
      if (!removal) continue;
      const cause = `${openingFor(removal)} ${broken.node.title}${removal.writer?.conduct.applied ? '' : `, because ${actionOf(removal)}`}`;
      const { reader, heir } = broken;
      const isSure = removal.deleted === 'always';
      report({
        ...problemAt(broken),
        // A chart may not use a value, or may make the Secret itself.
        severity: severityOfBreak(broken, isSure && !reader.inValues),
        isRaisable: isSure && reader.inValues && !heir,

        message: `${cause}, and ${usageOf(broken)}.`,
        cause: `${cause}, and it is still used.`,
        advice: 'Keep the Secret under that name, or move what uses it in the same change.',
      });
    }
  },
};

function openingFor({ resource, successor, deleted }: Removal): string {
  if (!successor && pruning(resource) === 'sometimes') return 'Once it is pruned, the change deletes';
  return deleted === 'always' ? 'The change deletes' : 'The change may delete';
}
