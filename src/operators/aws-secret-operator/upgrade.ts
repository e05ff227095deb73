import type { UpgradeNotes } from '../../guide/notes';
import { lacks, type Path } from '../../manifests/value';

const appLabel: Path = ['spec', 'metadata', 'labels', 'app'];

export const upgrade: UpgradeNotes = {
  notes: [
    {
      releases: '>=0.3.4',
      text: 'From 0.3.4 a source with no `versionId` is skipped, and its existing Secret is overwritten with no data.',
      advice: 'Set both ids on every AWSSecret first.',
      // With resources here, `missing-version-id` names them.
      applies: ({ resources }) => !resources.length,
    },
    {
      releases: '>=0.5.1',
      text: 'From 0.5.1 the Secret has exactly the labels and annotations of `spec.metadata`, so it loses its `app` label and any that other tools added.',
      advice: 'Add `app` under `spec.metadata.labels` if anything selects on it.',
      when: 'with',
      affects: ({ value }) => (lacks(value, ...appLabel) ? ['spec'] : undefined),
      finding: {
        effect: 'wrong',
        severity: 'warning',
        fix: (resource) => ({
          safety: 'safe',
          description: 'Keep the `app` label on the Secret.',
          edits: [{ op: 'copy', site: resource.siteOf(['metadata', 'name']), to: appLabel }],
        }),
      },
    },
    {
      releases: '>=0.5.1',
      text: 'From 0.5.1 the operator logs secret values with `--log-level=-2` or below.',
      advice: 'Set `--log-level=debug` or `info`.',
      when: 'with',
      // cmd/root.go. A level that is an argument of its own looks like the next flag.
      applies: ({ pins }) => pins.some(({ flags = [] }) => /--log-level(?:=-| --)(?:[2-9]|\d\d)/.test(flags.join(' '))),
      finding: { effect: 'exposed', severity: 'warning' },
    },
  ],
};
