import type { UpgradeNotes } from '../../guide/notes';

export const upgrade: UpgradeNotes = {
  remedies: {
    labels: 'Go to 2.1.0, which copies labels at the next rotation.',
    annotations: 'Go to 2.1.0, which copies annotations at the next rotation.',
  },
  notes: [
    {
      releases: '>=2.0.0',
      text: "From 2.0.0 the Secret gets all of the definition's labels and annotations, and `managedBy` becomes `app.kubernetes.io/managed-by`. That happens at its next rotation, not at the upgrade.",
      advice: 'Update any selector on `managedBy`.',
      when: 'with',
    },
  ],
  pitfalls: [{ releases: '2.0.0', reason: 'the operator crashes on its first SecretDefinition', instead: '2.0.1' }],
};
