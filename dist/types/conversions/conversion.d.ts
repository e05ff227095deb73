import type { Operator } from '../catalog/operator.js';
import type { Mapping, Path, Value } from '../manifests/value.js';
import type { Resource } from '../releases/resource.js';
import type { Rewrite } from './rewrite.js';
/** A field that gets another place. It is followed in resources, in patches and in paths that point at it. */
export interface FieldMove {
    /** `*` is any key or index. */
    readonly from: Path;
    /** A `*` stands for what `from` matched at the same position. Without `to`, the field goes once it is empty. */
    readonly to?: Path;
    /** The value in its new spelling. */
    readonly value?: (old: string) => Value;
}
/** One step between two API versions, or a change between releases within one. An operator lists them oldest first. */
export interface Conversion {
    readonly kinds: readonly string[];
    /** API versions, as `group/version`. */
    readonly from: string;
    readonly to: string;
    /** The step is only taken when every release in question is in this semver range. */
    readonly releases?: string;
    /** It leads to an older version, so it is only taken away from one that is not served. */
    readonly backwards?: boolean;
    readonly moves?: readonly FieldMove[];
    /** What `moves` cannot say. It sees the resource as built, before any step has moved a field. */
    readonly adjust?: (rewrite: Rewrite) => void;
}
/** What a new resource reads its values through. */
export interface Store {
    readonly kind: string;
    /** With a `spec`, only the start of its name. */
    readonly name: string;
    /** Given for a store that has to be written. */
    readonly spec?: Mapping;
}
/** The conversion of an operator's resources into those of another. Only `--to` for that other asks for it. */
export interface HandOver {
    /** The id of that operator, and the kind and oldest API version of the new resources. */
    readonly successor: string;
    readonly kind: string;
    readonly apiVersion: string;
    /** The name under which `--from` has to ask for it. Without one, the operator is abandoned and its id will do. */
    readonly askedAs?: string;
    /** Which resources it is for, if not all. */
    readonly concerns?: (resource: Resource) => boolean;
    /** Keys that the old operator adds of its own accord. */
    readonly losesKeys?: readonly string[];
    /** The old operator deletes a Secret itself, so `--cascade=orphan` does not keep it. */
    readonly deletesByFinalizer?: boolean;
    readonly store: (rewrite: Rewrite) => Store;
    /** Sees the resource without patches. It is `partial` while an overlay may still add to it. */
    readonly write: (rewrite: Rewrite, store: Mapping) => void;
}
/** Moves between dotted paths, each below `root`. */
export declare const movesUnder: (root: Path, places: Readonly<Record<string, string>>) => FieldMove[];
export interface WithConversions extends Operator {
    readonly conversions?: readonly Conversion[];
    readonly handOver?: HandOver;
}
export declare const conversionsOf: ({ conversions }: WithConversions) => readonly Conversion[];
/** The hand-over of a resource, if it has one and `from` allows it. */
export declare function handOverFor(resource: Resource, from: string | undefined): HandOver | undefined;
/** What `--from` can name for an operator that takes over. */
export declare const sourcesFor: (successor: string, operators: readonly WithConversions[]) => string[];
