import { catalogOf } from '../catalog/catalog';
import type { Operator } from '../catalog/operator';
import { holds, type Release } from '../catalog/releases';
import { splitApiVersion } from '../manifests/manifest';
import type { Resource } from '../releases/resource';
import { versionNamed } from '../schema/crd';
import type { Snapshot } from '../secrets/snapshot';
import { cached, unique } from '../util/collections';
import { type Conversion, conversionsOf, type FieldMove } from './conversion';
import type { Destination } from './rewrite';

/** The steps from one API version to the newest that is served. It may stay on that version, with or without steps. */
export interface Route extends Destination {
  readonly from: string;
  readonly steps: readonly Conversion[];
  readonly moves: readonly FieldMove[];
}

/** The operator that a route ends at. */
export interface Goal {
  readonly operator: Operator;
  readonly releases: readonly Release[];
  readonly serves: (apiVersion: string) => boolean;
}

const served = new Map<string, boolean>();

/** The release that `--to` names, if it names one for this operator. */
export function upgradeOf(operator: Operator | undefined, kind: string, { settings }: Snapshot): Goal | undefined {
  const release = operator?.upstream && settings.upgrading?.has(operator.id) && settings.releases[operator.id];
  if (!operator || !release) return undefined;
  const serves = (apiVersion: string) =>
    cached(served, `${operator.id} ${release} ${apiVersion} ${kind}`, () => {
      const [group, version] = splitApiVersion(apiVersion);
      return Boolean(versionNamed(catalogOf(operator.id).definitionAt(group, kind, release), version)?.served);
    });
  return { operator, releases: [release], serves };
}

/** `resources` are one document in all the environments that share it. A version has to be served in every one. */
export function goalOf(resources: readonly [Resource, ...Resource[]], snapshot: Snapshot): Goal {
  const [{ operator, kind, installation }] = resources;
  const successor = conversionsOf(operator).find((each) => each.successor)?.successor;
  const heir = successor ? snapshot.settings.operators.find(({ id }) => id === successor) : undefined;
  const upgrade = upgradeOf(heir, kind, snapshot) ?? upgradeOf(operator, kind, snapshot);
  if (upgrade) return upgrade;

  const shared = resources.every((resource) => resource.installation.releases === installation.releases);
  const candidates = resources.flatMap((resource) => snapshot.definitions.candidatesFor(resource));
  return {
    operator,
    releases: shared ? installation.releases : unique(resources.flatMap((each) => each.installation.releases)),
    serves(apiVersion) {
      const [group, version] = splitApiVersion(apiVersion);
      const servedBy = ({ definition }: (typeof candidates)[number]) =>
        definition?.group === group && versionNamed(definition, version)?.served;
      return candidates.length > 0 && candidates.every(servedBy);
    },
  };
}

/** Undefined when no step leads to a version that is served. */
export function routeOf(operator: Operator, kind: string, from: string, target: Goal): Route | undefined {
  const { releases } = target;
  const conversions = unique([operator, target.operator]).flatMap(conversionsOf);
  const steps: Conversion[] = [];
  let at = from;
  let end = target.serves(from) ? { apiVersion: from, length: 0 } : undefined;
  for (const step of conversions) {
    if (step.from !== at || !step.kinds.includes(kind) || (step.backwards && end)) continue;
    if (step.successor && step.successor !== target.operator.id) continue;
    if (step.releases && holds(releases, step.releases) !== 'always') continue;
    steps.push(step);
    at = step.to;
    if (target.serves(at)) end = { apiVersion: at, length: steps.length };
  }
  if (!end) return undefined;
  const taken = steps.slice(0, end.length);
  return { from, apiVersion: end.apiVersion, releases, steps: taken, moves: taken.flatMap((step) => step.moves ?? []) };
}
