import { compare } from '../../../deploy/environments/compare';
import { valueAt } from '../../../manifests/value';
import type { Change } from '../../../secrets/change';
import type { GraphNode } from '../../../secrets/node';
import type { Reader } from '../../../secrets/readers';
import { Resource } from '../../../releases/resource';
import type { Snapshot } from '../../../secrets/snapshot';
import type { Rule } from '../../rule';
import { isEarlier, type Turn, turnOf } from './hooks';

/** The kinds that a sync waits for until their pods run. */
const awaited = /^(?:Pod|Job|Deployment|StatefulSet|DaemonSet|ReplicaSet|Rollout)$/;

export const secretAppliedTooLate: Rule = {
  id: 'secret-applied-too-late',
  summary: 'A hook or an early sync wave needs a Secret that the same sync only writes later',
  severity: 'warning',
  effect: 'fails',
  referrer({ from, readers }, report, snapshot, change) {
    const isWriter = from instanceof Resource;
    if (!readers.length || !(isWriter ? valueAt(from.value.metadata, 'annotations') : awaited.test(from.kind))) return;
    const turn = turnOf(from);
    // Helm waits for no custom resource.
    if (!turn || (isWriter && turn.tool === 'Helm')) return;
    const reported = new Set<string>();
    for (const reader of readers) {
      if (reader.optional || reader.guessed || (isWriter && reader.kind === 'Secret')) continue;
      const late = lateWriterOf(reader, turn, snapshot);
      if (!late) continue;
      const isThere = change ? wasThere(reader, change) : isUpgradeOnly(turn);
      // One finding for each writer, and one more for a key that only this change brings.
      const key = `${late.object.title} ${change && !isThere ? (reader.key ?? '') : ''}`;
      if (reported.size === reported.add(`${late.object.title} ${isThere}`).size) continue;
      const when = late.turn.phase > turn.phase ? 'phase' : 'wave';
      const outcome = isThere
        ? 'That works while it is there from an earlier sync, and hangs on a new cluster.'
        : 'Unless it is in the cluster already, the sync waits for it and never gets there.';
      report({
        site: from.siteOf(reader.path),
        subject: from,
        key,
        severity: isThere ? 'notice' : 'warning',
        message: `${from.title} needs what ${late.object.title} provides, which ${turn.tool} applies in a later ${when}. ${outcome}`,
        cause: `An object needs something that ${turn.tool} applies in a later ${when}. ${outcome}`,
        advice:
          when === 'wave'
            ? 'Give the writer an earlier wave than its reader.'
            : turn.tool === 'Helm'
              ? 'Run the hook after the install, or give it a Secret of its own that is a hook with a lower weight.'
              : 'Make it a `Sync` hook in a later wave than the writer. A wave does not order across phases.',
        related: [{ site: late.object.siteOf(['kind']), message: 'This is applied later.' }],
      });
    }
  },
};

const isUpgradeOnly = ({ tool, hooks }: Turn): boolean => tool === 'Helm' && hooks.join() === 'pre-upgrade';

/** Only when all that may provide the name come later in the same sync. */
function lateWriterOf(reader: Reader, turn: Turn, { graph }: Snapshot) {
  const objects = graph
    .resolve(reader)
    .likeliest()
    .flatMap((node) => node.objects);
  const late = objects.flatMap((object) => {
    const own = compare(object.target, reader.from.target) === 'same-unit' ? turnOf(object) : undefined;
    return own && isEarlier(turn, own) ? { object, turn: own } : [];
  });
  return late.length === objects.length ? late[0] : undefined;
}

function wasThere(reader: Reader, change: Change): boolean {
  const nodes: readonly GraphNode[] = change.head.graph.resolve(reader).likeliest();
  return change.plan().every(({ before, after }) => {
    if (!after || !nodes.includes(after)) return true;
    return before !== undefined && (reader.key === undefined || before.mayHave(reader.key));
  });
}
