import { scaleToZero } from '../../guide/commands';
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
  successor: {
    operator: 'external-secrets',
    procedure: ({ to, resources }, filesOf) => ({
      verdict:
        'Swapping the manifests in one sync leaves a gap with no Secret, since kubernetes-external-secrets owns each one. Hand the Secrets over in this order.',
      stages: [
        {
          where: 'pull request',
          title: `Install External Secrets ${to} beside the old operator`,
          steps: [
            {
              text: 'Convert the manifests on a branch. Merge only the stores from it for now, with their credentials filled in, and wait until they are ready.',
              commands: [`secrets-preflight fix --to external-secrets=${to} --review --write`],
              files: filesOf(resources),
            },
            {
              text: 'External Secrets does not read the namespace annotations that limit roles and key names. If you rely on them, set the same limits with namespaced stores and provider policy.',
            },
          ],
        },
        {
          where: 'cluster',
          title: 'Release the Secrets',
          steps: [
            {
              text: 'Pause GitOps sync and stop the old operator, which replaces a whole Secret whenever it writes.',
              commands: scaleToZero('kubernetes-external-secrets'),
            },
            {
              text: 'Delete the old objects so that their Secrets stay and lose their owner. Without `--cascade=orphan` the Secrets go too.',
              commands: ['kubectl delete externalsecrets.kubernetes-client.io --all --all-namespaces --cascade=orphan'],
            },
          ],
        },
        {
          where: 'pull request',
          title: 'Switch to the converted manifests',
          steps: [
            { text: 'Merge the rest of the conversion, resume sync, and wait until every ExternalSecret is ready.' },
            { text: 'Then remove the old operator and its CRD.' },
          ],
        },
      ],
    }),
  },
  healthy: 'has the status `SUCCESS`',
};
