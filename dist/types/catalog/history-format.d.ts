import type { KindDefinition, Schema } from '../schema/definition.js';
import type { Release } from './releases.js';
/**
 * Facts by the releases in which they hold. A key is a list of spans such as `0.7.3 0.8.2..0.9.0 1.0.0..`, over the
 * recorded releases in their order; an open end reaches the newest.
 */
export type Timeline<Facts> = Readonly<Record<string, Facts>>;
type CrdFacts = Pick<KindDefinition, 'plural' | 'namespaced'>;
export declare const versionFlags: ["served", "storage", "deprecated", "hasStatusSubresource", "keepsUnknownFields", "fromController"];
/** The file of one kind. */
export interface HistoryFile {
    readonly crd: Timeline<CrdFacts>;
    /** By API version, the flags that are on. */
    readonly versions: Readonly<Record<string, Timeline<readonly (typeof versionFlags)[number][]>>>;
    /**
     * By API version and path, a field's schema without its children. `$` is the object, `[]` a list item and `.*` a map
     * value. A field comes after its parent.
     */
    readonly fields: Readonly<Record<string, Readonly<Record<string, Timeline<Schema>>>>>;
}
/** `releases.json`. */
export interface ReleasesFile {
    /** Oldest first. */
    readonly releases: readonly Release[];
    /** Chart version, without `v`, to the release that it installs. */
    readonly charts: Readonly<Record<string, Release>>;
    /** The kinds that have a history, by API group. */
    readonly kinds: Readonly<Record<string, readonly string[]>>;
}
export declare const rootStep = "$";
export declare const itemStep = "[]";
export declare const valueStep = "*";
export declare const historyFileName: (group: string, kind: string) => string;
/** For each release, 1 when the spans hold it. */
export declare function readSpans(spans: string, releases: readonly Release[]): Uint8Array;
export declare function writeSpans(held: ReadonlySet<Release | undefined>, releases: readonly Release[]): string;
export {};
