import type { Operator } from '../catalog/operator.js';
import { Deployed } from '../deploy/deployed.js';
import type { Manifest } from '../manifests/manifest.js';
import type { Certainty } from '../util/certainty.js';
import type { Installation } from './pin.js';
/** A deployed manifest of a secret kind, with the release of its operator there. */
export declare class Resource extends Deployed {
    readonly operator: Operator;
    readonly installation: Installation;
    constructor(object: Deployed, operator: Operator, installation: Installation);
    /** Whether the operator's release here is in a semver range. */
    runs(range: string): Certainty;
    /** Another reading of the same document, such as a branch of its template. */
    readAs(manifest: Manifest): Resource;
}
/** A title that tells a resource from one of another operator whose kind has the same name. */
export declare const titleBeside: ({ title, kind, operator }: Resource, other: Resource) => string;
