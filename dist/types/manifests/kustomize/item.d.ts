import { type Document, type FieldSite } from '../document.js';
import { type Mapping, type Path, type Value } from '../value.js';
/** Undoes one change for one field: says where the change wrote it, or gives the path that it had before. */
export type Undo = (path: Path) => {
    readonly written: FieldSite;
} | {
    readonly was: Path;
};
export interface Trace {
    readonly origin: Undo;
    readonly earlier: Trace | undefined;
}
export interface Name {
    readonly name: string | undefined;
    readonly namespace: string | undefined;
}
/** A document on its way through overlays. Each step makes a new one, so overlays can share a Kustomize base. */
export interface Item extends Name {
    readonly document: Document;
    readonly value: Mapping;
    readonly kind: string;
    /** Patches may still address it by these. Oldest first. */
    readonly formerNames: readonly Name[];
    readonly trace: Trace | undefined;
    readonly overlays: readonly string[];
    /** Something that is not modelled has changed it. */
    readonly partial: boolean;
}
export declare const addressOf: ({ value }: Pick<Item, 'value'>) => Name;
export declare const itemOf: (document: Document, value: Mapping) => Item;
export declare function within(item: Item, directory: string): Item;
/** The subtree at `at` is a copy of the one at `site`. */
export declare const copiedFrom: (at: Path, site: FieldSite) => Undo;
/** The items of the list at `at` have other places now. */
export declare const reordered: (at: Path, formerIndex: (index: number) => number) => Undo;
export declare function changed(item: Item, value: Mapping, origins: readonly Undo[]): Item;
/** Every place that wrote the field, the one that counts first. The last is in the item's own document. */
export declare function sitesThatWrote({ document, trace }: Item, field: Path): [FieldSite, ...FieldSite[]];
export declare const withField: (item: Item, path: Path, value: Value, site: FieldSite) => Item;
/** Kustomize has schemas for Kubernetes' own kinds, and for no custom resource. */
export declare const isBuiltIn: ({ value }: Pick<Item, 'value'>) => boolean;
