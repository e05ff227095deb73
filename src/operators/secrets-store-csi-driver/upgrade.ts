import type { UpgradeNotes } from '../../guide/notes';
import { listAt } from '../../manifests/value';

export const upgrade: UpgradeNotes = {
  notes: [
    {
      releases: '>=0.0.23',
      text: 'From 0.0.23 the chart writes no Secrets unless `syncSecret.enabled` is true.',
      when: 'with',
      applies: ({ resources }) => !resources.length,
    },
    {
      releases: '>=0.1.0 <1.6.0',
      text: 'From 0.1.0 rotation only reads a `nodePublishSecretRef` Secret that has the label `secrets-store.csi.k8s.io/used=true`.',
      advice: 'Label those Secrets first.',
      when: 'cluster',
      applies: ({ snapshot }) => snapshot.sources.filesContaining(/nodePublishSecretRef/).length > 0,
    },
    {
      releases: '>=1.6.0',
      text: 'From 1.6.0 a synced Secret is overwritten whole on each pass. Earlier releases left an existing one alone.',
      advice: 'Make sure that nothing else writes keys, labels or annotations to these Secrets.',
      affects: ({ value }) => (listAt(value, 'spec', 'secretObjects').length ? ['spec', 'secretObjects'] : undefined),
    },
    {
      releases: '>=1.6.0',
      text: "From 1.6.0 rotation depends on the CSIDriver's `requiresRepublish`, which the chart sets from `enableSecretRotation`.",
      advice: 'Add it to a CSIDriver that you keep by hand.',
      when: 'with',
      applies: ({ snapshot }) => snapshot.sources.filesContaining(/name: *secrets-store\.csi\.k8s\.io/).length > 0,
    },
  ],
};
