import type { Catalog } from '../../catalog/catalog.js';
import type { SourceFile } from '../../tree/source-file.js';
import type { Distribution } from '../../catalog/distribution.js';
/** An operator or a GitOps tool, as far as finding its release goes. */
export interface Program {
    readonly distribution: Distribution;
    catalog(): Pick<Catalog, 'releases' | 'charts'>;
}
/** Recognises programs by the names of their charts, images, repositories and packages. */
export declare class Programs<P extends Program = Program> {
    #private;
    private readonly all;
    /** Cheap tests that spare most files from being parsed. */
    readonly namesChart: (file: SourceFile) => boolean;
    readonly namesImage: (file: SourceFile) => boolean;
    readonly namesRepository: (file: SourceFile) => boolean;
    readonly namesPackage: (file: SourceFile) => boolean;
    constructor(all: readonly P[]);
    /** `reference` is a name, `repository/name` or an OCI address. */
    byChart(reference: string, repository?: string): P | undefined;
    /** `name` has no tag or digest. A mirror may turn a slash into a dash. */
    byImage(name: string): P | undefined;
    byRepository(url: string): P | undefined;
    byPackage(name: string): P | undefined;
}
export declare const lastPart: (reference: string) => string;
/** `name:tag@digest`, where the name may hold a registry's port and the tag a variable with a default. */
export declare function splitImage(reference: string): {
    name: string;
    tag?: string;
};
