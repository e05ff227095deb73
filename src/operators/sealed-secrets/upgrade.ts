import type { UpgradeNotes } from '../../guide/notes';
import { fileOf } from '../../manifests/document';
import { mappingAt } from '../../manifests/value';
import { isDowngrade } from '../../rules/upgrades/moves';

export const upgrade: UpgradeNotes = {
  notes: [
    {
      releases: '>=0.37.0',
      text: 'From 0.37.0 a key in both `template.data` and `encryptedData` gets the decrypted value, not the rendered one.',
      leaving:
        'Below 0.37.0 a key in both `template.data` and `encryptedData` gets the rendered value, not the decrypted one.',
      advice: 'Rename the encrypted key.',
      // On the way up, a rule of its own names the resources here.
      applies: (move) => !move.resources.length || isDowngrade(move),
      affects: ({ value }) =>
        Object.keys(mappingAt(value, 'spec', 'template', 'data')).some(
          (key) => key in mappingAt(value, 'spec', 'encryptedData'),
        )
          ? ['spec', 'template', 'data']
          : undefined,
      finding: { effect: 'wrong', severity: 'warning' },
    },
    {
      text: 'The chart has moved to `https://bitnami.github.io/sealed-secrets`, and its old address answers 404.',
      advice: 'Use the new one.',
      when: 'with',
      applies: ({ pins }) =>
        pins.some(({ site }) => site && fileOf(site).text.includes('bitnami-labs.github.io/sealed-secrets')),
    },
  ],
  healthy: 'shows `SYNCED` as `True`',
};
