import { liveTracking } from '../../deploy/gitops/argocd-settings';
import { textAt } from '../../manifests/value';
import { shellWord } from '../../util/words';
import type { Rule } from '../rule';
import { chartLabelKey, defaultLabelKey } from '../../deploy/gitops/argocd-settings';
import { compareOptions, syncOptions } from '../../deploy/lifecycle';
import { liveIn, ownersOf } from './live';
import { occupiedTargets } from './live-secrets';

export const liveSecretTracked: Rule = {
  id: 'live-secret-tracked',
  summary: "A Secret that an operator writes carries Argo CD's tracking label in the cluster, and has no owner",
  severity: 'warning',
  effect: 'deleted',
  tree(snapshot, report) {
    const live = liveIn(snapshot);
    if (!live) return;
    const installed = liveTracking(live.cluster);
    for (const { written, secret, site, title, target } of occupiedTargets(live, snapshot)) {
      const { gitops } = written.resource.target;
      const { trackingMethod, instanceLabelKey } = { ...gitops, ...installed };
      if (ownersOf(secret).length || (trackingMethod && trackingMethod !== 'label')) continue;
      const isArgo = installed !== undefined || gitops.tool === 'argocd';
      const labelOf = (key: string) => textAt(secret, 'metadata', 'labels', key);
      const usualKeys = isArgo ? [chartLabelKey, defaultLabelKey] : [chartLabelKey];
      const label = (instanceLabelKey ? [instanceLabelKey] : usualKeys).find(labelOf);
      const namespace = textAt(secret, 'metadata', 'namespace');
      if (!label || live.manifestsOf({ group: '', kind: 'Secret', name: written.name, namespace }).length) continue;

      const hasOption = (key: string, option: string) =>
        textAt(secret, 'metadata', 'annotations', key)?.includes(option);
      const isSpared = hasOption(syncOptions, 'Prune=false');
      if (isSpared && hasOption(compareOptions, 'IgnoreExtraneous')) continue;
      const outcome = isSpared ? 'stays out of sync' : 'deletes it at the next sync that prunes';
      report({
        site,
        subject: written.resource,
        key: title,
        effect: isSpared ? 'drift' : 'deleted',
        message: `${title} carries the label \`${label}\` in the cluster and has no owner. ${trackingMethod ? 'Argo CD' : 'If Argo CD tracks by label, it'} takes it for a leftover of the Application ${labelOf(label)}, and ${outcome}.`,
        advice: `Remove the label, and keep ${written.resource.title} from putting it back.`,
        command: `kubectl label ${target} ${shellWord(`${label}-`)}`,
      });
    }
  },
};
