import type { Operator } from '../catalog/operator.js';
import { type Release } from '../catalog/releases.js';
import type { Resource } from '../releases/resource.js';
import type { Snapshot } from '../secrets/snapshot.js';
import { type Conversion, type FieldMove, type HandOver } from './conversion.js';
import type { Destination, HandOverRequest } from './rewrite.js';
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
/** The release that `--to` names, if it names one for this operator. */
export declare function upgradeOf(operator: Operator | undefined, kind: string, snapshot: Snapshot): Goal | undefined;
export declare function goalAt(operator: Operator, kind: string, release: Release, snapshot: Snapshot): Goal;
/** The operator that a resource is handed over to, if `--to` names it. */
export declare function successorOf(resource: Resource, snapshot: Snapshot, request: HandOverRequest): Goal | undefined;
/** `resources` are one document in all the environments that share it. A version has to be served in every one. */
export declare function goalOf(resources: readonly [Resource, ...Resource[]], snapshot: Snapshot): Goal;
/** Undefined when no step leads to a version that is served. */
export declare function routeOf(fromKind: string, from: string, goal: Goal): Route | undefined;
