import { isIn } from '../../catalog/releases';
import type { UpgradeNotes } from '../../guide/notes';
import { valueAt } from '../../manifests/value';

export const upgrade: UpgradeNotes = {
  notes: [
    {
      text: 'Helm upgrades these CRDs only from 0.8.0, and only with `hooks.upgradeCRDs.enabled`.',
      advice: "Apply those in the chart's `crds/` folder by hand.",
      when: 'cluster',
      applies: ({ to, pins }) =>
        pins.some(
          ({ crds, values }) =>
            /helm|terraform/.test(crds?.gitops.tool ?? '') &&
            (isIn(to, '<0.8.0') || valueAt(values, 'hooks', 'upgradeCRDs', 'enabled') === false),
        ),
    },
  ],
};
