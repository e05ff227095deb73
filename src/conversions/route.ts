import { catalogOf } from '../catalog/catalog';
import type { Operator } from '../catalog/operator';
import { holds, type Release } from '../catalog/releases';
import { splitApiVersion } from '../manifests/manifest';
import type { Resource } from '../releases/resource';
import { versionNamed } from '../schema/crd';
import type { Snapshot } from '../secrets/snapshot';
import { cached, unique } from '../util/collections';
import { type Conversion, conversionsOf, type FieldMove, type HandOver, handOverFor } from './conversion';
import type { Destination, HandOverRequest } from './rewrite';

/** The steps from one API version to the newest that is served. It may stay on that version, with or without steps. */
export interface Route extends Destination {
  readonly from: string;
  readonly fromKind: string;
  readonly kind: string;
  readonly steps: readonly Conversion[];
  readonly moves: readonly FieldMove[];
}

/** The operator that a route ends at. */
export interface Goal {
  readonly operator: Operator;
  readonly releases: readonly Release[];
  readonly serves: (apiVersion: string) => boolean;
  readonly snapshot: Snapshot;
  /** When it is another than the resource's own. */
  readonly handOver?: HandOver;
  readonly request?: HandOverRequest;
  /** A resource stays on its API version while that is served. */
  readonly staysIfServed?: boolean;
}

const served = new Map<string, boolean>();

/** The release that `--to` names, if it names one for this operator. */
export function upgradeOf(operator: Operator | undefined, kind: string, snapshot: Snapshot): Goal | undefined {
  const { settings } = snapshot;
  const release = operator?.upstream && settings.upgrading?.has(operator.id) && settings.releases[operator.id];
  return operator && release ? goalAt(operator, kind, release, snapshot) : undefined;
}

export function goalAt(operator: Operator, kind: string, release: Release, snapshot: Snapshot): Goal {
  const serves = (apiVersion: string) =>
    cached(served, `${operator.id} ${release} ${apiVersion} ${kind}`, () => {
      const [group, version] = splitApiVersion(apiVersion);
      return Boolean(versionNamed(catalogOf(operator.id).definitionAt(group, kind, release), version)?.served);
    });
  return { operator, releases: [release], serves, snapshot };
}

/** The operator that a resource is handed over to, if `--to` names it. */
export function successorOf(resource: Resource, snapshot: Snapshot, request: HandOverRequest): Goal | undefined {
  const handOver = handOverFor(resource, request.from);
  const successor = handOver && snapshot.settings.operators.find(({ id }) => id === handOver.successor);
  const goal = handOver && upgradeOf(successor, handOver.kind, snapshot);
  return goal && { ...goal, handOver, request };
}

/** `resources` are one document in all the environments that share it. A version has to be served in every one. */
export function goalOf(resources: readonly [Resource, ...Resource[]], snapshot: Snapshot): Goal {
  const [{ operator, kind, installation }] = resources;
  const upgrade = upgradeOf(operator, kind, snapshot);
  if (upgrade) return upgrade;

  const shared = resources.every((resource) => resource.installation.releases === installation.releases);
  const candidates = resources.flatMap((resource) => snapshot.definitions.candidatesFor(resource));
  return {
    operator,
    snapshot,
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
export function routeOf(fromKind: string, from: string, goal: Goal): Route | undefined {
  const { releases, snapshot, handOver, request = {} } = goal;
  const kind = handOver?.kind ?? fromKind;
  const steps: Conversion[] = [];
  let at = handOver?.apiVersion ?? from;
  let end = goal.serves(at) ? { apiVersion: at, length: 0 } : undefined;
  for (const step of conversionsOf(goal.operator)) {
    if (step.from !== at || !step.kinds.includes(kind) || (step.backwards && end)) continue;
    if (goal.staysIfServed && end && step.to !== at) continue;
    if (step.releases && holds(releases, step.releases) !== 'always') continue;
    steps.push(step);
    at = step.to;
    if (goal.serves(at)) end = { apiVersion: at, length: steps.length };
  }
  if (!end) return undefined;
  const taken = handOver ? [] : steps.slice(0, end.length);
  const moves = taken.flatMap((step) => step.moves ?? []);
  return { from, fromKind, kind, apiVersion: end.apiVersion, releases, snapshot, request, steps: taken, moves };
}
