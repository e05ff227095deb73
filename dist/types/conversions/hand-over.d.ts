import { type FieldEdit } from '../manifests/edit.js';
import { type Mapping } from '../manifests/value.js';
import type { Resource } from '../releases/resource.js';
import type { HandOver } from './conversion.js';
import type { DocumentVariants } from './convert.js';
import { type Operation } from './operations.js';
import type { Route } from './route.js';
/** A patch to add to an overlay, for what it did to the old resource and cannot do to the new ones by itself. */
export interface Amendment {
    readonly overlay: string;
    readonly target: {
        readonly kind: string;
        readonly name: string;
    };
    readonly operations: readonly Operation[];
}
/** One document, converted for another operator. */
export interface HandedOver {
    /** In its own text. None when it is replaced. */
    readonly edits: readonly FieldEdit[];
    /** The documents that take its place, where it cannot be edited. */
    readonly replacements: readonly Mapping[];
    readonly doubts: readonly string[];
    /** The store to write beside it, with what overlays have to change in that. */
    readonly store?: {
        readonly value: Mapping;
        readonly amendments: readonly Amendment[];
        readonly doubts: readonly string[];
    };
    readonly amendments: readonly Amendment[];
    /** What each variant has to be built as afterwards. */
    readonly successors: ReadonlyMap<Resource, readonly Mapping[]>;
    /** The new form of the resource at any point on its way through overlays, with the metadata as written. */
    readonly translate: (value: Mapping) => Mapping;
}
/**
 * The layouts of two operators differ too much to follow field by field. So a conversion is written for a resource that
 * no overlay touches, and is run on each state that overlays give it: the differences are the new patches.
 */
export declare function handOver(variants: DocumentVariants, route: Route, plan: HandOver): HandedOver;
/** All of a resource but what names it. */
export declare const bodyOf: ({ apiVersion: _version, kind: _kind, metadata: _metadata, ...body }: Mapping) => Mapping;
