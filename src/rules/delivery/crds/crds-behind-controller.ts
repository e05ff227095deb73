import { catalogOf } from '../../../catalog/catalog';
import { spanOf } from '../../../catalog/releases';
import { closest } from '../../../deploy/environments/closest';
import type { Pin } from '../../../releases/pin';
import { storageVersion, versionNamed } from '../../../schema/crd';
import type { KindDefinition } from '../../../schema/definition';
import type { Snapshot } from '../../../secrets/snapshot';
import type { Problem, Rule } from '../../rule';

export const crdsBehindController: Rule = {
  id: 'crds-behind-controller',
  summary: 'A controller needs an API version that its CRDs, which are pinned separately, do not serve',
  severity: 'warning',
  effect: 'fails',
  tree(snapshot, report) {
    const { located } = snapshot.pinned;
    for (const { pin, location, isCrdsOnly, confinedTo } of located) {
      const { operator, releases, crds, site } = pin;
      if (isCrdsOnly || confinedTo || location.leftOut || !site || !releases.length || !operator.upstream) continue;
      const apart = located.filter((each) => each.isCrdsOnly && each.pin.operator === operator);
      const suppliers = crds?.installed ? [pin] : closest(apart, location).map((each) => each.pin);
      const lack = pinnedLack(pin, suppliers) ?? (crds?.installed ? undefined : copiedLack(pin, snapshot));
      if (!lack) continue;
      report({
        site,
        key: operator.id,
        message: `${operator.title} ${spanOf(releases)} watches \`${lack.needed}\`, which ${lack.crds} not serve. The controller does not start, and no Secret is refreshed.`,
        advice: 'Move the CRDs to the same release, before the controller or with it.',
        related: lack.related,
      });
    }
  },
};

interface CrdLack extends Pick<Problem, 'related'> {
  readonly needed: string;
  /** Completes "which ... not serve". */
  readonly crds: string;
}

/** A controller watches the version that its own CRD stores. Undefined if any release that it may be is served. */
function unserved({ operator, releases }: Pin, actual: KindDefinition | undefined): string | undefined {
  if (!actual) return undefined;
  const catalog = catalogOf(operator.id);
  const needed = releases.map(
    (release) => storageVersion(catalog.definitionAt(actual.group, actual.kind, release))?.name,
  );
  const isLacking = needed.every((version) => version && !versionNamed(actual, version)?.served);
  return isLacking ? `${actual.group}/${needed[0]}` : undefined;
}

function pinnedLack(pin: Pin, suppliers: readonly Pin[]): CrdLack | undefined {
  const offered = suppliers.map(({ crds }) => crds?.releases.at(-1));
  if (!offered.length || offered.some((release) => !release || pin.releases.includes(release))) return undefined;
  const catalog = catalogOf(pin.operator.id);
  const lacks = offered.map(
    (release = '') =>
      Object.entries(catalog.kinds).flatMap(([group, kinds]) =>
        kinds.flatMap((kind) => unserved(pin, catalog.definitionAt(group, kind, release)) ?? []),
      )[0],
  );
  const [needed] = lacks;
  if (!needed || lacks.includes(undefined)) return undefined;
  const related = suppliers.flatMap(({ site }) => (site ? { site, message: 'The CRDs are pinned here.' } : []));
  return { needed, crds: `the CRDs of ${offered[0]} do`, related };
}

/** CRDs that are files of the repository. */
function copiedLack(pin: Pin, snapshot: Snapshot): CrdLack | undefined {
  const resource = snapshot
    .resourcesOf(pin.operator.id)
    .find(({ installation, isInUse }) => isInUse && installation.pins.includes(pin));
  const candidates = resource ? snapshot.definitions.candidatesFor(resource) : [];
  const lacks = candidates.map(({ site, definition }) => site && unserved(pin, definition));
  const [needed, site] = [lacks[0], candidates[0]?.site];
  if (!needed || !site || lacks.includes(undefined)) return undefined;
  return { needed, crds: 'the CRD in the repository does', related: [{ site, message: 'This is the CRD.' }] };
}
