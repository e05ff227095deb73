import type { Document, Site } from './document.js';
import type { Manifest } from './manifest.js';
import { type Path, type Value } from './value.js';
/** A value that knows where it, and each value inside it, was written. */
export declare class Field {
    #private;
    readonly value: Value | undefined;
    /** Says where a path from this field was written. Few fields are ever asked, so none keeps its own path. */
    private readonly origin;
    private readonly steps;
    constructor(value: Value | undefined, 
    /** Says where a path from this field was written. Few fields are ever asked, so none keeps its own path. */
    origin: Field | ((path: Path) => Site), steps?: Path);
    static of(manifest: Manifest): Field;
    static in(document: Document): Field;
    at(...path: Path): Field;
    /** Another value, derived from this one and so written in the same place. */
    as(value: Value | undefined): Field;
    /** This value nested in mappings, as `--set a.b=value` means it. */
    under(keys: readonly string[]): Field;
    /** The same layout with other content, such as a template with its parameters filled in. */
    withValue(value: Value): Field;
    get site(): Site;
    get isSet(): boolean;
    /** A known scalar as text. */
    get text(): string | undefined;
    /** The text, or how an unknown value is spelt. */
    get spelling(): string | undefined;
    /** Takes `"true"` too, since values set on a command line are text. */
    get flag(): boolean | undefined;
    get items(): Field[];
    get texts(): string[];
    get entries(): [string, Field][];
    /** The YAML that this field holds as text; any other value as it is. */
    get parsed(): Field;
    /** Stands for content that this field names but that cannot be read. */
    get unknown(): Field;
}
export declare const firstSet: (...fields: readonly Field[]) => Field | undefined;
