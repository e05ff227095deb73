import { type Release } from './catalog/releases.js';
import type { Operator } from './operators/operator.js';
import type { Options } from './options.js';
import type { Settings } from './settings.js';
import { type Tree } from './tree/source-file.js';
/** Options, resolved: the files of head and base, and what to read each with. */
export interface Workspace {
    /** Absolute. Paths in trees start here. */
    readonly root: string;
    readonly tree: Tree;
    readonly settings: Settings;
    readonly base?: {
        readonly commit: string;
        readonly tree: Tree;
        readonly settings: Settings;
    };
    /** Whether a path is among those that were asked for. */
    readonly inScope: (path: string) => boolean;
    /** A path from the root as one from the working directory. */
    readonly show: (path: string) => string;
}
export declare const standardInput = "-";
/** `onListed` learns about how many files there are, before any is read. */
export declare function openWorkspace(options: Options, onListed?: (fileCount: number) => void): Promise<Workspace>;
/** Checks `ID=RELEASE` pairs, as `--operator` and `--to` take them. */
export declare function parseReleases(given: Readonly<Record<string, string>>, operators: readonly Operator[]): Record<string, Release>;
