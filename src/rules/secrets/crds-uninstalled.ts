import { ownName } from '../../secrets/parts';
import { writersOf } from '../../secrets/writer';
import type { Change, Pair } from '../../secrets/change';
import { cached, groupBy, unique } from '../../util/collections';
import type { Pin } from '../../releases/pin';
import { fileOf } from '../../manifests/document';
import type { Resource } from '../../releases/resource';
import { count } from '../../util/words';
import type { Problem, Rule } from '../rule';
import { cloudSecretsOf } from './cloud-secret-deleted';

/** A chart that installed the CRDs, and what stands for it now: the same chart without them, or nothing. */
interface Uninstall {
  readonly was: Pin;
  readonly now?: Pin;
  /** The one kind whose CRD goes, when the others stay. */
  readonly kind?: string;
}

export const crdsUninstalled: Rule = {
  id: 'crds-uninstalled',
  summary:
    "The change switches an operator's CRDs off or removes its chart, which deletes its resources and their Secrets",
  severity: 'error',
  effect: 'deleted',
  change(change, report) {
    const victims = new Map<string, { uninstall: Uninstall; resources: Resource[] }>();
    for (const ofInstallation of groupBy(change.kept, ({ before }) => before.installation).values()) {
      for (const ofPair of groupBy(ofInstallation, ({ after }) => after.installation).values()) {
        for (const pairs of groupBy(ofPair, ({ after }) => after.kind).values()) {
          const uninstall = uninstallOf(pairs[0], change);
          if (!uninstall) continue;
          const key = `${fileOfPin(uninstall.was)}\0${uninstall.kind}`;
          const { resources } = cached(victims, key, () => ({ uninstall, resources: [] }));
          for (const { before, after } of pairs)
            if (uninstall.kind || takesSecretsAlong(before, change)) resources.push(after);
        }
      }
    }
    for (const { uninstall, resources } of victims.values()) {
      const problem = problemOf(uninstall, resources, change);
      if (problem) report(problem);
    }
  },
};

const fileOfPin = ({ site }: Pin): string | undefined => site && fileOf(site).path;

function uninstallOf({ before, after }: Pair, { base, head }: Change): Uninstall | undefined {
  const charts = ({ installation }: Resource) => installation.pins.filter(({ values, crds }) => values && crds);
  const [earlier, later] = [charts(before), charts(after)];
  const installing = earlier.filter(({ crds }) => crds?.installed);
  for (const was of installing) {
    const now = later.find((pin) => fileOfPin(pin) === fileOfPin(was)) ?? (earlier.length === 1 ? later[0] : undefined);
    if (now?.crds?.installed === false) return { was, now };
    const { kind } = after;
    if (now?.crds?.omitted?.has(kind) && !was.crds?.omitted?.has(kind)) return { was, now, kind };
  }
  // A pin that is new anywhere may be the same installation, moved to where it is not seen to govern this resource.
  const known = new Set(base.pinned.inForce.map(fileOfPin));
  const hasMoved = head.pinned.inForce.some((pin) => pin.operator === after.operator && !known.has(fileOfPin(pin)));
  const [was] = installing;
  return was && !hasMoved && !after.installation.pins.some(({ crds }) => crds) ? { was } : undefined;
}

const takesSecretsAlong = (resource: Resource, { base }: Change): boolean =>
  writersOf(resource).some((secret) => secret.certainly(secret.conduct.deletedWithResource) === 'always') ||
  cloudSecretsOf(resource, base).length > 0;

function problemOf({ was, now, kind }: Uninstall, resources: readonly Resource[], change: Change): Problem | undefined {
  const { crds, operator } = was;
  const site = now ? (now.crds?.omitted?.get(kind ?? '') ?? now.crds?.site ?? now.site) : was.site;
  if (!crds || !site || !resources.length) return undefined;
  const { tool, prune } = crds.gitops;
  const byArgo = tool === 'argocd';
  if (byArgo ? crds.keptByArgo : crds.keptByHelm) return undefined;
  // An upgrade by Helm always deletes. A removed file deletes only through a tool that prunes.
  const isProven = byArgo ? Boolean(now && prune) && !crds.keptByHelm : Boolean(now) || prune !== false;
  const action = now
    ? `switches off the ${kind ? `${kind} CRD` : 'CRDs'} of ${operator.title}`
    : `removes the chart of ${operator.title}, CRDs included`;
  const affected = count(unique(resources.map(({ document }) => document)).length, 'resource');
  const losesSecrets = !kind || resources.some((each) => takesSecretsAlong(each, change));
  const loss = losesSecrets
    ? `and with those the secrets of ${affected} in this repository`
    : `${affected} in this repository among them, and what depends on them stops syncing`;
  const guard = byArgo ? '`argocd.argoproj.io/sync-options: Prune=false`' : '`helm.sh/resource-policy: keep`';
  return {
    site,
    key: operator.id,
    effect: losesSecrets ? 'deleted' : 'fails',
    severity: isProven ? 'error' : 'warning',
    message: `The change ${action}. ${isProven ? 'That deletes' : 'Pruning then deletes'} every ${kind ?? 'object of their kinds'}, ${loss}.`,
    advice: `In an earlier change, have the chart put ${guard} on the CRDs.`,
    related: resources
      .slice(0, 3)
      .map((each) => ({ site: each.siteOf(ownName), message: `${each.title} is deleted.` })),
  };
}
