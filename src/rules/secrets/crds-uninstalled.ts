import type { Change } from '../../change';
import { cached, unique } from '../../collections';
import type { Installation, Pin } from '../../context/deployment';
import { fileOf } from '../../manifests/document';
import type { Resource } from '../../resource';
import { count } from '../../words';
import type { Problem, Rule } from '../rule';
import { cloudSecretsOf } from './cloud-secret-deleted';
import { ownName } from './describe';
import { secretsWrittenBy } from './written';

/** A chart that installed the CRDs, and what stands for it now: the same chart without them, or nothing. */
interface Uninstall {
  readonly was: Pin;
  readonly now?: Pin;
}

export const crdsUninstalled: Rule = {
  id: 'crds-uninstalled',
  summary:
    "The change switches an operator's CRDs off or removes its chart, which deletes its resources and their Secrets",
  severity: 'error',
  effect: 'deleted',
  change(change, report) {
    const uninstalls = new Map<Installation, Map<Installation, Uninstall | null>>();
    const victims = new Map<Pin, { uninstall: Uninstall; resources: Resource[] }>();
    for (const { before, after } of change.kept) {
      if (!before.installation.pins.length) continue;
      const fromHere = cached(uninstalls, before.installation, () => new Map<Installation, Uninstall | null>());
      const uninstall = cached(fromHere, after.installation, () => uninstallOf(before, after, change) ?? null);
      if (uninstall && takesSecretsAlong(before, change)) {
        cached(victims, uninstall.was, () => ({ uninstall, resources: [] })).resources.push(after);
      }
    }
    for (const { uninstall, resources } of victims.values()) {
      const problem = problemOf(uninstall, resources);
      if (problem) report(problem);
    }
  },
};

const fileOfPin = ({ site }: Pin): string | undefined => site && fileOf(site).path;

function uninstallOf(before: Resource, after: Resource, { base, head }: Change): Uninstall | undefined {
  const charts = ({ installation }: Resource) => installation.pins.filter(({ values, crds }) => values && crds);
  const [earlier, later] = [charts(before), charts(after)];
  const installing = earlier.filter(({ crds }) => crds?.installed);
  for (const was of installing) {
    const now = later.find((pin) => fileOfPin(pin) === fileOfPin(was)) ?? (earlier.length === 1 ? later[0] : undefined);
    if (now?.crds?.installed === false) return { was, now };
  }
  // A pin that is new anywhere may be the same installation, moved to where it is not seen to govern this resource.
  const known = new Set(base.context.pins.map(fileOfPin));
  const hasMoved = head.context.pins.some((pin) => pin.operator === after.operator && !known.has(fileOfPin(pin)));
  const [was] = installing;
  return was && !hasMoved && !after.installation.pins.some(({ crds }) => crds) ? { was } : undefined;
}

const takesSecretsAlong = (resource: Resource, { base }: Change): boolean =>
  secretsWrittenBy(resource).some((secret) => secret.certainly(secret.conduct.deletedWithResource) === 'always') ||
  cloudSecretsOf(resource, base).length > 0;

function problemOf({ was, now }: Uninstall, resources: readonly Resource[]): Problem | undefined {
  const { crds, operator } = was;
  const site = now ? (now.crds?.site ?? now.site) : was.site;
  if (!crds || !site) return undefined;
  const { tool, prune } = crds.gitops;
  const byArgo = tool === 'argocd';
  if (byArgo ? crds.keptByArgo : crds.keptByHelm) return undefined;
  // An upgrade by Helm always deletes. A removed file deletes only through a tool that prunes.
  const isProven = byArgo ? Boolean(now && prune) && !crds.keptByHelm : Boolean(now) || prune !== false;
  const action = now
    ? `switches off the CRDs of ${operator.title}`
    : `removes the chart of ${operator.title}, CRDs included`;
  const affected = count(unique(resources.map(({ document }) => document)).length, 'resource');
  const guard = byArgo ? '`argocd.argoproj.io/sync-options: Prune=false`' : '`helm.sh/resource-policy: keep`';
  return {
    site,
    key: operator.id,
    severity: isProven ? 'error' : 'warning',
    message: `The change ${action}. ${isProven ? 'That deletes' : 'Pruning them deletes'} every object of their kinds, and with those the secrets of ${affected} in this repository.`,
    advice: `In an earlier change, have the chart put ${guard} on the CRDs.`,
    related: resources
      .slice(0, 3)
      .map((each) => ({ site: each.siteOf(ownName), message: `${each.title} is deleted.` })),
  };
}
