import { Field } from '../../manifests/field.js';
import type { Sources } from '../../manifests/sources.js';
/** A directory, and the values of the variables with which a path leads to it. */
interface Fit {
    readonly directory: string;
    readonly variables: ReadonlyMap<string, string>;
}
/** The directories and files of a tree, for paths and globs that manifests name. */
export declare class Layout {
    #private;
    private readonly sources;
    private readonly root;
    /** How many globs it has been asked for, so that a caller can tell whether some work depended on the tree. */
    questions: number;
    /** Paths start at `root`, the top of one checkout. Globs match only that checkout's files. */
    constructor(sources: Sources, root?: string);
    /** The layout of the checkout that holds a path. */
    around(path: string): Layout;
    has(directory: string): boolean;
    foldersIn(directory: string): readonly string[];
    /** Whether Flux leaves a file out of what it fetches: https://fluxcd.io/flux/components/source/gitrepositories/#excluding-files */
    isSourceIgnored(path: string): boolean;
    directoriesAt(glob: string): readonly string[];
    /** The directories that fit a path in which whole segments are variables, with the values that make them fit. */
    directoriesLike(path: string, variable: RegExp): readonly Fit[];
    /** A star matches slashes too, as in Argo CD's file generator. */
    filesAt(glob: string): string[];
    /** The first document of a file. */
    read(path: string | undefined): Field | undefined;
}
export {};
