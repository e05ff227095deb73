import type { Document } from '../manifests/document.js';
import { type Manifest } from '../manifests/manifest.js';
import type { Operator } from './operator.js';
/** A secret kind in one of its API groups. */
export interface SecretKind {
    readonly operator: Operator;
    readonly group: string;
    readonly kind: string;
}
type TypeOf = Pick<Manifest, 'apiVersion' | 'group' | 'kind'>;
/** Other products have kinds such as `Certificate` and `Webhook` too, but hardly one with this in its name. */
export declare const isDistinctive: (kind: string) => boolean;
/** A kind such as `VaultSecret` or `SecretSync`. Every sketched kind is named so, which has its files parsed. */
export declare const looksSecret: (kind: string) => boolean;
/** Tells secret kinds from the rest. */
export declare class SecretKinds {
    #private;
    constructor(operators: readonly Operator[]);
    operatorOf({ apiVersion, group, kind }: TypeOf): Operator | undefined;
    /** The operator that has every kind in an API group. */
    ownerOf(group: string): Operator | undefined;
    /** Whether a kind or API version is, or is nearly, that of a secret resource. It decides which files are parsed. */
    resembles(typeName: string): boolean;
    /** False only for an object that is plainly of another product's kind. */
    readonly mayBe: ({ value }: Document) => boolean;
    /** Whether text with these kinds and API versions in it is about a secret kind, and not merely near one. */
    areNamedIn(typeNames: readonly string[]): boolean;
    /** The secret kinds that an object of no known type was most likely meant to be. Empty for other products' kinds. */
    meantBy({ apiVersion, group, kind }: TypeOf, isApplied: boolean): SecretKind[];
}
export {};
