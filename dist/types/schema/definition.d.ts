import type { Value } from '../manifests/value.js';
/** An OpenAPI v3 schema as a CRD holds it. The catalog rebuilds the same shape from its field history. */
export interface Schema {
    readonly type?: string;
    readonly format?: string;
    readonly nullable?: boolean;
    readonly default?: Value;
    readonly enum?: readonly Value[];
    readonly pattern?: string;
    readonly minLength?: number;
    readonly maxLength?: number;
    readonly minimum?: number;
    readonly maximum?: number;
    readonly exclusiveMinimum?: boolean;
    readonly exclusiveMaximum?: boolean;
    readonly multipleOf?: number;
    readonly minItems?: number;
    readonly maxItems?: number;
    readonly minProperties?: number;
    readonly maxProperties?: number;
    readonly required?: readonly string[];
    readonly properties?: Readonly<Record<string, Schema>>;
    readonly additionalProperties?: Schema | boolean;
    readonly items?: Schema;
    readonly allOf?: readonly Schema[];
    readonly anyOf?: readonly Schema[];
    readonly oneOf?: readonly Schema[];
    readonly not?: Schema;
    readonly 'x-kubernetes-int-or-string'?: boolean;
    readonly 'x-kubernetes-preserve-unknown-fields'?: boolean;
    readonly 'x-kubernetes-embedded-resource'?: boolean;
    readonly 'x-kubernetes-list-type'?: string;
    readonly 'x-kubernetes-list-map-keys'?: readonly string[];
    /** Only in CRDs that the user supplies. */
    readonly 'x-kubernetes-validations'?: readonly CelRule[];
    /** Only in the catalog, which states CEL constraints in its own terms. */
    readonly constraints?: readonly Constraint[];
}
export interface CelRule {
    readonly rule: string;
    readonly message?: string;
    readonly optionalOldSelf?: boolean;
}
export interface Constraint {
    /** A further schema that the value must match, after defaults. Its `properties` do not rule out other fields. */
    readonly schema: Schema;
    /** Completes a sentence that starts with the field's name: "must have exactly one of a and b". */
    readonly message: string;
}
/** One API version of a kind. */
export interface VersionDefinition {
    readonly name: string;
    readonly served: boolean;
    readonly storage: boolean;
    readonly deprecated: boolean;
    readonly hasStatusSubresource: boolean;
    /** The server keeps unknown fields rather than refusing them, as under an `apiextensions.k8s.io/v1beta1` CRD. */
    readonly keepsUnknownFields: boolean;
    /** The CRD has no schema, and this one lists the fields that the controller knows. Nothing in it is refused. */
    readonly fromController: boolean;
    /** Built on first use. Equal subtrees are one object across releases, so work on them can be kept by identity. */
    readonly schema: Schema | undefined;
}
/** What a CRD says of a kind. */
export interface KindDefinition {
    readonly group: string;
    readonly kind: string;
    readonly plural: string;
    readonly namespaced: boolean;
    readonly versions: readonly VersionDefinition[];
}
