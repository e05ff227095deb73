import { isRandom } from '../../../manifests/helm/flow';
import type { Snapshot } from '../../../secrets/snapshot';
import type { Rule } from '../../rule';
import { ignoresDifferences } from '../argocd/differences';
import { turnOf } from '../argocd/hooks';
import { printedValuesOf, type Traced, tracedIn } from './traced';

export const helmRandomValue: Rule = {
  id: 'helm-random-value',
  summary: 'A chart draws a new secret value at every sync or upgrade',
  severity: 'warning',
  effect: 'wrong',
  tree(snapshot, report, change) {
    for (const traced of tracedIn(snapshot, change)) {
      const { object, trace } = traced;
      const value = printedValuesOf(traced).find(({ flows, isSure }) => isSure && isRandom(flows));
      if (!value || isKept(traced, snapshot)) continue;
      const isArgo = object.target.route[0]?.gitops.tool === 'argocd';
      const when = isArgo ? 'each time Argo CD renders the chart' : 'at every upgrade';
      const lookup =
        isArgo && trace.looksUp ? ' Argo CD renders without a cluster, so `lookup` finds nothing to keep.' : '';
      report({
        site: value.site,
        subject: object,
        key: value.key,
        message: `${object.title} gets a new random value ${when}, and what was set up with the old one is locked out.${lookup}`,
        cause: `A chart draws a new secret value ${when}.`,
        advice: isArgo
          ? 'Fetch the value from a store, or have an operator generate it once.'
          : 'Keep the live value with `lookup`, or fetch it from a store.',
      });
    }
  },
};

function isKept({ object }: Traced, { sources }: Snapshot): boolean {
  const [applier] = object.target.route;
  const hooks = turnOf(object)?.hooks ?? [];
  if (applier?.gitops.tool !== 'argocd') return hooks.length > 0 && hooks.every((hook) => hook.endsWith('-install'));
  // Without this option an ignored difference is still written by the next sync.
  const isRespected = applier.gitops.syncOptions?.includes('RespectIgnoreDifferences=true') === true;
  return isRespected && ignoresDifferences(applier, object, sources);
}
