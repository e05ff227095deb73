import { holds, type Release } from '../catalog/releases';
import { Unknown, valueAt } from '../manifests/value';
import type { Operator } from '../catalog/operator';
import type { Installation, Pin } from './pin';
import { programOf } from './pins';
import { inOrder } from '../deploy/installs/versions';

/**
 * What the pins that govern one place add up to. `running` say which release runs, and `crdsOnly` install CRDs alone.
 * One of them without a version leaves the release unknown.
 */
export function installationFrom(operator: Operator, running: readonly Pin[], crdsOnly: readonly Pin[]): Installation {
  const pins = [...running, ...crdsOnly];
  const deciding = running.length ? running : crdsOnly;
  const known = deciding.length > 0 && deciding.every(({ releases }) => releases.length);
  const releases = known ? union(deciding.map((pin) => pin.releases)) : programOf(operator).catalog().releases;

  const speaking = pins.flatMap(({ crds }) => crds ?? []);
  const installing = speaking.filter(({ installed }) => installed !== false);
  const packaged =
    installing.length && installing.every((crds) => crds.releases.length)
      ? union(installing.map((crds) => crds.releases))
      : releases;
  // Rival pins that say nothing of CRDs may bring their own.
  const overridden =
    running.some(({ crds, releases: own }) => crds && crds.releases.join() !== own.join()) || crdsOnly.length > 0;
  const crdReleases = known && overridden && packaged.join() !== releases.join() ? packaged : undefined;
  return {
    releases,
    known,
    pins,
    installsCrds: !speaking.length || installing.length > 0,
    crdsFollow: installing.length > 0 || !speaking.some(({ site }) => site),
    served: servedBy(operator, pins, crdReleases ?? releases),
    crdReleases,
  };
}

const union = (lists: readonly (readonly Release[])[]): readonly Release[] =>
  lists.length === 1 && lists[0] ? lists[0] : inOrder(lists.flat());

/** A version counts as served if any candidate may turn it on, and as dropped only if all certainly turn it off. */
function servedBy(
  { distribution }: Operator,
  pins: readonly Pin[],
  releases: readonly Release[],
): Installation['served'] {
  const charts = pins.filter(({ values }) => values !== undefined);
  const switched = (distribution?.chart?.crds?.versionSwitches ?? []).filter(({ path, releases: range, serves }) => {
    const written = charts.map(({ values }) => valueAt(values, ...path));
    const isSet = (value: unknown) => value === serves || value === String(serves);
    return serves
      ? holds(releases, range) !== 'never' && written.some((value) => isSet(value) || value instanceof Unknown)
      : holds(releases, range) === 'always' && written.length > 0 && written.every(isSet);
  });
  return switched.length
    ? Object.fromEntries(switched.map(({ apiVersion, serves }) => [apiVersion, serves]))
    : undefined;
}
