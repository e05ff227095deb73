import type { UpgradeNotes } from '../../guide/notes';

export const upgrade: UpgradeNotes = {
  notes: [
    {
      releases: '>=8.0.0',
      text: 'From 8.0.0 the CRD drops fields that it does not list. `helm upgrade` leaves the old CRD in place.',
      advice: 'Apply the new one by hand.',
      when: 'cluster',
    },
  ],
  healthy: 'has the status `SUCCESS`',
};
