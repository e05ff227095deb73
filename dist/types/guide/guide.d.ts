import type { Release } from '../catalog/releases.js';
/** How to get one operator from one release to another in this repository. All text is plain, never Markdown. */
export interface Guide {
    readonly operator: {
        readonly id: string;
        readonly title: string;
    };
    readonly from: Release;
    readonly to: Release;
    /** `unchecked` says that the repository holds none of the operator's resources, so nothing was proven. */
    readonly risk: 'harmless' | 'unchecked' | 'care' | 'breaking';
    /** One or two sentences. */
    readonly verdict: string;
    /** From `from` to `to`, with each required stop between them. */
    readonly path: readonly Release[];
    /** In order. Empty for a harmless bump. */
    readonly stages: readonly Stage[];
    /** What would delete Secrets on the way. */
    readonly dangers: readonly Step[];
    readonly verify: readonly Step[];
    readonly rollBack: readonly Step[];
}
/** One pull request, or one sitting at the cluster. */
export interface Stage {
    readonly where: 'pull request' | 'cluster';
    readonly title: string;
    readonly steps: readonly Step[];
}
export interface Step {
    /** Spans between backticks are code. */
    readonly text: string;
    /** Shell lines that work as printed. */
    readonly commands?: readonly string[];
    /** This repository's affected files, relative to the working directory. */
    readonly files?: readonly string[];
}
