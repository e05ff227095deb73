import type { FieldSite } from '../manifests/document.js';
import { type FieldEdit, type Fix } from '../manifests/edit.js';
import { type Path, type Value } from '../manifests/value.js';
import type { Resource } from '../releases/resource.js';
import type { Snapshot } from '../secrets/snapshot.js';
import { type Goal, type Route } from './route.js';
/** One document with one API version, in every overlay and environment that has it so. */
export type DocumentVariants = readonly [Resource, ...Resource[]];
/** What a route does to a resource itself, leaving aside whatever refers to it. */
interface Converted {
    readonly edits: readonly FieldEdit[];
    readonly doubts: readonly string[];
    /** What each variant has to be built as afterwards. */
    readonly expected: ReadonlyMap<Resource, Value>;
}
/** The conversion of one document, which all the overlays that share it ask about. */
type Offer = {
    readonly route: Route;
    readonly doubts: readonly string[];
} | null;
/** Null when no conversion towards `goal` can be right, or none is needed. */
export declare function offerFor(variants: DocumentVariants, goal: Goal): Offer;
/**
 * The fix that moves a resource, and whatever refers to it, to the newest API version that its pinned release serves.
 * Undefined when there is none that can be right; with `field`, also when the conversion does not move that field.
 */
export declare function conversionFix(resource: Resource, snapshot: Snapshot, field?: Path): Fix | undefined;
export declare const changesAnything: ({ expected }: Converted) => boolean;
export declare function summaryOf({ title }: Resource, route: Route, doubts: readonly string[]): Omit<Fix, 'edits'>;
/** The first place that wrote an API version. It is not the document when a patch replaces the version. */
export declare const versionSiteOf: (writers: readonly FieldSite[], apiVersion: Value | undefined) => FieldSite | undefined;
export declare function convert(variants: DocumentVariants, route: Route): Converted;
export {};
