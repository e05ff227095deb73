import type { Operator } from '../catalog/operator.js';
import type { Deployed } from '../deploy/deployed.js';
import type { Targets } from '../deploy/targets.js';
import type { Overlays } from '../manifests/kustomize/overlays.js';
import { type Manifest } from '../manifests/manifest.js';
import type { Sources } from '../manifests/sources.js';
import type { Pinned } from '../releases/pinned.js';
import { Resource } from '../releases/resource.js';
import type { SourceFile } from '../tree/source-file.js';
import type { Reference } from './behaviour.js';
/**
 * A kind that no rule judges as a secret resource, but that the graph needs: it writes a Secret on the side,
 * like a database, or references name it, like an issuer. Without a group and a kind, the marker alone tells it.
 */
export interface IncidentalKind {
    readonly group?: string;
    readonly kind?: string;
    /** Text without which an object is of no interest. It spares the parsing of common kinds. */
    readonly marker?: RegExp;
    /** It counts even where it writes nothing. */
    readonly isNamed?: boolean;
    /** What it needs because of the operator. */
    references?(object: Manifest): readonly Reference[];
}
export interface WithIncidentalKinds extends Operator {
    readonly incidentalKinds?: readonly IncidentalKind[];
}
/** What the graph needs of a revision, besides its secret resources. */
export interface Surroundings {
    readonly sources: Sources;
    readonly overlays: Overlays;
    readonly targets: Targets;
    readonly pinned: Pinned;
    readonly deployed: (files: readonly SourceFile[]) => Deployed[];
    readonly asResource: (object: Deployed) => Resource | undefined;
}
type KindClaim = IncidentalKind & {
    readonly operator: Operator;
};
export declare const claimsTo: (kind: string, operators: readonly Operator[]) => readonly KindClaim[];
export declare const claimOn: ({ group, kind }: Manifest, operators: readonly Operator[]) => KindClaim | undefined;
/** What an object of no secret kind needs because of an operator, such as the issuer in an Ingress's annotation. */
export declare const impliedReferences: (object: Manifest, operators: readonly Operator[]) => readonly Reference[];
/** The objects of incidental kinds that are applied. A file is parsed when its objects are first asked for. */
export declare class Incidentals {
    #private;
    private readonly operators;
    private readonly surroundings;
    constructor(operators: readonly Operator[], surroundings: Surroundings);
    /** Those in the files whose path passes `test`. The same objects each time. */
    in(test: (path: string) => boolean): Resource[];
}
export {};
