import type { Writer } from '../../../secrets/writer';
import type { Rule } from '../../rule';
import { turnOf } from './hooks';

const lasting = /^(?:Deployment|StatefulSet|DaemonSet|ReplicaSet|Rollout|CronJob)$/;

export const hookSecretInUse: Rule = {
  id: 'hook-secret-in-use',
  summary: 'A long-running workload reads a Secret that is a sync hook, and hooks get deleted',
  severity: 'warning',
  effect: 'deleted',
  referrer({ from, readers }, report, { graph }) {
    if (!lasting.test(from.kind) || turnOf(from)?.hooks.length) return;
    for (const reader of readers) {
      if (reader.kind !== 'Secret' || reader.guessed) continue;
      const creators = graph
        .resolve(reader)
        .likeliest()
        .flatMap((node) => node.creators);
      const [writer] = creators;
      const turn = writer && creators.every(goesWithHook) ? turnOf(writer.resource) : undefined;
      if (!writer || !turn) continue;
      const fate = turn.isDeletedAfter
        ? `${turn.tool} deletes it once the hooks have run, so new pods do not start`
        : 'Argo CD deletes it in each sync before it makes it anew, and does not heal it in between. If that sync fails, new pods do not start';
      report({
        site: writer.resource.siteOf(turn.path, 'key'),
        // A finding on a reader is paired with the base by that reader.
        subject: from,
        key: writer.title,
        message: `${writer.resource.title} is a hook, but ${from.title} needs ${writer.title} for as long as it runs. ${fate}.`,
        advice: 'Make it an ordinary resource. If a hook needs the values first, give that hook a Secret of its own.',
        related: [{ site: from.siteOf(reader.path), message: `${from.title} reads it here.` }],
      });
    }
  },
};

/** Helm leaves a hook alone unless told otherwise, and charts rely on that to keep a generated Secret. */
function goesWithHook(writer: Writer): boolean {
  const turn = turnOf(writer.resource);
  const { applied, deletedWithResource } = writer.conduct;
  if (!turn?.hooks.length || !(applied || writer.certainly(deletedWithResource) === 'always')) return false;
  // An operator writes its Secret again as soon as the hook is back.
  return turn.isDeletedAfter || (turn.tool === 'Argo CD' && applied === true);
}
