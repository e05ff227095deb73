import { catalogOf } from '../../catalog/catalog';
import { type Release, spanOf } from '../../catalog/releases';
import type { Change } from '../../secrets/change';
import { unique, uniqueBy } from '../../util/collections';
import { releasesShipping } from '../../releases/definitions/stock';
import type { Pin } from '../../releases/pin';
import { liveTracking } from '../../deploy/gitops/argocd-settings';
import type { Operator } from '../../catalog/operator';
import type { Snapshot } from '../../secrets/snapshot';
import { listed } from '../../util/words';
import type { Problem, Rule } from '../rule';
import { anchorOf, type Live, liveIn } from './live';

export const clusterDiffers: Rule = {
  id: 'cluster-differs',
  summary: 'The cluster runs another release, other CRDs or other Argo CD settings than Git says',
  severity: 'warning',
  effect: 'drift',
  tree(snapshot, report, change) {
    const live = liveIn(snapshot);
    if (!live) return;
    const problems = [
      ...snapshot.settings.operators.flatMap((operator) => otherRelease(operator, snapshot, change) ?? []),
      ...otherCrds(live, snapshot, change),
      ...missingCrds(live, snapshot),
      ...otherTracking(live, snapshot),
    ];
    for (const problem of problems) report(problem);
  },
};

const releasesOf = (operator: Operator, pins: readonly Pin[]): Release[] =>
  unique(pins.flatMap((pin) => (pin.operator === operator ? pin.releases : [])));

/** The pins that are written in Git, even where an option overrides them. */
const writtenPins = ({ pinned }: Snapshot): Pin[] => [
  ...pinned.inForce.filter((pin) => pin.way !== '--operator' && !pinned.live.includes(pin)),
  ...pinned.located.filter(({ confinedTo }) => !confinedTo).map(({ pin }) => pin),
];

function otherRelease(operator: Operator, snapshot: Snapshot, change: Change | undefined): Problem | undefined {
  const running = releasesOf(operator, snapshot.pinned.live);
  const pinned = releasesOf(operator, writtenPins(snapshot));
  const earlier = change ? releasesOf(operator, writtenPins(change.base)) : [];
  const site = writtenPins(snapshot).find((pin) => pin.operator === operator && pin.site && pin.releases.length)?.site;
  if (!site || !running.length || running.some((release) => pinned.includes(release) || earlier.includes(release))) {
    return undefined;
  }
  const isBump = change?.bumps.some((bump) => bump.operator === operator);
  return {
    site,
    key: `${operator.id} ${pinned.join()}`,
    message: `The cluster runs ${operator.title} ${listed(running)}, but Git ${isBump ? `pinned ${listed(earlier, 'or')} before this change` : `pins ${listed(pinned, 'or')}`}. Manifests are judged by the pin.`,
    advice: `Plan the upgrade from what really runs: \`secrets-preflight guide ${operator.id} --from ${running[0]} --to ${pinned.at(-1)}\`.`,
  };
}

/** Unchanged upstream CRDs that are not those of the release that runs, or with none seen, of any in Git. */
function otherCrds({ crds }: Live, snapshot: Snapshot, change: Change | undefined): Problem[] {
  const stale = crds.flatMap(({ definition, sample }) => {
    const { operator } = sample;
    const running = releasesOf(operator, snapshot.pinned.live);
    const pinned = releasesOf(operator, [...writtenPins(snapshot), ...(change ? writtenPins(change.base) : [])]);
    const expected = running.length ? running : pinned;
    if (!operator.upstream || !expected.length) return [];
    const catalog = catalogOf(operator.id);
    const shipping = releasesShipping(definition, catalog);
    if (!shipping.length || expected.some((release) => shipping.includes(catalog.nearestTo(release)))) return [];
    return {
      site: anchorOf(sample, snapshot),
      key: `${operator.id} CRDs`,
      message: `${running.length ? 'The cluster runs' : 'Git pins'} ${operator.title} ${listed(expected, 'or')}, but the installed ${definition.kind} CRD is that of ${spanOf(shipping)}. The API server drops or refuses fields that this CRD lacks.`,
      advice: "Apply the release's own CRDs. `helm upgrade` leaves those in a chart's `crds/` folder alone.",
    };
  });
  return uniqueBy(stale, ({ key }) => key);
}

/** Kinds that Git uses, that the cluster lacks, and that nothing in Git is seen to install. */
function missingCrds({ cluster }: Live, snapshot: Snapshot): Problem[] {
  return snapshot.resources
    .filter((resource) => resource.isInUse && cluster.absentKinds.has(`${resource.group}/${resource.kind}`))
    .filter(({ installation }) => !installation.installsCrds || !installation.pins.some(({ site }) => site))
    .filter((resource) => !snapshot.definitions.candidatesFor(resource).some(({ crd }) => crd))
    .map((resource) => {
      const cause = `The cluster has no CRD for ${resource.kind} in \`${resource.group}\`, and nothing in Git is seen to install one.`;
      return {
        subject: resource,
        site: resource.siteOf(['kind']),
        effect: 'refused',
        cause,
        message: `${cause} Until something does, ${resource.title} is refused.`,
        advice: `Install ${resource.operator.title}, or check that this is the right cluster.`,
      };
    });
}

function otherTracking({ cluster }: Live, { resources }: Snapshot): Problem[] {
  const installed = liveTracking(cluster);
  if (!installed) return [];
  const settings = [
    ['trackingMethod', 'tracking method'],
    ['instanceLabelKey', 'tracking label'],
  ] as const;
  const problems = uniqueBy(resources, ({ target }) => target).flatMap((resource) =>
    settings.flatMap(([setting, title]) => {
      const { gitops } = resource.target;
      const [written, actual] = [gitops[setting], installed[setting]];
      if (!written || !actual || written === actual) return [];
      return {
        site: gitops.sites?.tracking ?? gitops.sites?.application ?? resource.siteOf(['kind']),
        key: `${setting} ${written}`,
        message: `Argo CD's ${title} is \`${actual}\` in the cluster, but \`${written}\` in Git. Manifests are judged by Git's.`,
        advice: 'Make the two agree, since this decides which Secrets Argo CD prunes.',
      };
    }),
  );
  return uniqueBy(problems, ({ key }) => key);
}
