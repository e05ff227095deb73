import { isIn } from '../../catalog/releases';
import type { UpgradeNotes } from '../../guide/notes';
import { mappingAt } from '../../manifests/value';
import { directFrom, hasSpecLabels } from './controller';
import { sendsOnlySpecLabels } from './labels';

export const upgrade: UpgradeNotes = {
  notes: [
    {
      releases: sendsOnlySpecLabels,
      text: 'In 1.130.1 and from 1.131.0 to 1.133.0 the direct controller sends only `spec.labels`, so the labels that came from `metadata.labels` are removed in Google Cloud.',
      advice: 'Copy them to `spec.labels`, or go to 1.134.0 or later.',
      when: 'with',
      affects(resource, { to, snapshot }) {
        const direct =
          resource.kind === 'SecretManagerSecret' && !hasSpecLabels(resource) && directFrom(resource, snapshot);
        const sent = Object.keys(mappingAt(resource.value, 'metadata', 'labels')).some((key) => !key.includes('/'));
        return direct && isIn(to, `>=${direct}`) && sent ? ['metadata', 'labels'] : undefined;
      },
    },
  ],
  healthy: 'shows `READY` as `True`',
};
