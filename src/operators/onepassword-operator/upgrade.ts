import { isIn } from '../../catalog/releases';
import type { UpgradeNotes } from '../../guide/notes';
import { mappingAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Severity } from '../../rules/rule';
import { meantForSecret } from '../../rules/secrets/metadata-not-copied';
import type { Move } from '../../rules/upgrades/notes';
import { isSwitchedOn } from '../../secrets/parts';
import type { Readers } from '../../secrets/readers';
import { cached } from '../../util/collections';

const readersByMove = new WeakMap<Move, ReturnType<Readers['of']>>();

/** The fields of an item are not in the repository, so only a reference to one key shows that their names matter. */
function whenReadByKey(move: Move, item?: Resource): Severity {
  const names = () => new Set(move.resources.flatMap(({ name }) => name ?? []));
  const readers = cached(readersByMove, move, () => move.snapshot.graph.readers.of(names()));
  return readers.get(item?.name)?.some(({ key, optional }) => key && !optional) ? 'warning' : 'notice';
}

export const upgrade: UpgradeNotes = {
  remedies: {
    owner: 'Go to 1.4.1 or later and delete the Secret once, so that it comes back with an owner.',
    labels: 'Go to 1.4.1 or later, which copies labels.',
    annotations: 'Run 1.10.0 or later with `--enable-annotations`.',
  },
  notes: [
    {
      releases: '>=1.1.0',
      text: 'From 1.1.0 keys keep their upper-case letters, so their names can change.',
      advice: 'Check each `secretKeyRef` against the field labels in 1Password.',
      when: 'with',
      affects: () => ['spec', 'itemPath'],
      finding: { effect: 'wrong', severity: whenReadByKey },
    },
    {
      // 1.4.0 sets an owner too, and loses it at the first update.
      releases: '>=1.4.1',
      text: 'From 1.4.1 the operator owns the Secrets that it creates, but never one that exists already.',
      advice:
        'Delete each Secret once after the upgrade, so that it comes back with an owner and Argo CD leaves it alone.',
      when: 'with',
    },
    {
      releases: '>=1.4.1',
      text: "From 1.4.1 the item's annotations are no longer copied to the Secret.",
      advice: 'To keep them, go to 1.10.0 or later and set `--enable-annotations`.',
      when: 'with',
      applies: (move) =>
        isIn(move.from, '>=1.1.0') && !(isIn(move.to, '>=1.10.0') && isSwitchedOn(move, '--enable-annotations')),
      affects: ({ value }) =>
        Object.keys(mappingAt(value, 'metadata', 'annotations')).some(
          // `metadata-not-copied` names the keys that only work on a Secret.
          (key) => !/1password\.io\/|argoproj\.io\/sync-wave/.test(key) && !meantForSecret.annotations.test(key),
        )
          ? ['metadata', 'annotations']
          : undefined,
      finding: { effect: 'wrong', severity: 'warning' },
    },
    {
      releases: '>=1.10.0 <1.11.0',
      text: 'In 1.10 fields with no value become keys, which `envFrom` turns into empty variables.',
      advice: 'If that matters, go to 1.11.0 or later.',
      when: 'with',
    },
    {
      releases: '>=1.10.1',
      text: "From 1.10.1 an item's URLs become keys, which `envFrom` turns into variables.",
      advice: 'Check that no such variable hides one that a pod needs.',
      when: 'with',
    },
    {
      releases: '>=1.11.0',
      text: 'From 1.11.0 fields with no value are left out again, and a pod with a `secretKeyRef` to one does not start.',
      advice: 'Set `--allow-empty-values`, or mark such references `optional: true`.',
      when: 'with',
      applies: (move) => isIn(move.from, '>=1.10.0') && !isSwitchedOn(move, '--allow-empty-values'),
      affects: () => ['spec', 'itemPath'],
      finding: { effect: 'wrong', severity: whenReadByKey },
    },
  ],
};
