import type { UpgradeNotes } from '../../guide/notes';
import { listAt, type Path } from '../../manifests/value';
import type { Resource } from '../../releases/resource';

const secretObjectsOf = ({ value }: Resource): Path | undefined =>
  listAt(value, 'spec', 'secretObjects').length ? ['spec', 'secretObjects'] : undefined;

export const upgrade: UpgradeNotes = {
  notes: [
    {
      releases: '>=0.0.23',
      text: 'From 0.0.23 the chart writes no Secrets unless `syncSecret.enabled` is true.',
      advice: 'Set it in the same pull request.',
      when: 'with',
      // Where the chart's values can be read, `csi-sync-disabled` names the classes.
      applies: ({ resources, pins }) =>
        !resources.length || (resources.some(secretObjectsOf) && !pins.some(({ values }) => values)),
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
      when: 'cluster',
      affects: secretObjectsOf,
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
