import type { Applier } from '../gitops/applier.js';
import type { Environment, Environments } from './environment.js';
/** Why an object is not applied. Each completes "It is not applied, because ...". */
export declare const whyLeftOut: {
    readonly aside: 'it is in a folder of tests, examples, docs or archives';
    readonly unlisted: 'its kustomization does not list it';
    readonly excluded: 'its GitOps tool is told to skip it';
    readonly dropped: 'this change stops applying it';
    readonly off: 'the values of its chart switch it off';
};
export type LeftOut = keyof typeof whyLeftOut;
/** What the repository shows of where something ends up. */
export interface Whereabouts {
    /** Equal for things that are certainly applied together. It is only ever compared, never read. */
    readonly unit: string;
    /** What is applied: the outermost overlay, the chart, or the file's directory. */
    readonly directory: string;
    /** What applies it, then what applies that, and so on. */
    readonly route: readonly Applier[];
    /** Where the first of those is itself, which is where its controller runs. */
    readonly home?: Location;
    readonly root?: string;
    readonly cluster?: string;
    /** The nearest destination on the route. */
    readonly destination?: Applier['destination'];
    /** Paths and names that may tell its environment: the telling ones, then those that only hint. */
    readonly paths: readonly string[];
    readonly hints: readonly string[];
    readonly leftOut?: LeftOut;
}
/** Where something in the repository ends up: a manifest, a kustomization, or the install of a chart. */
export declare class Location implements Whereabouts {
    #private;
    readonly environments: Environments;
    private readonly configured;
    readonly unit: string;
    readonly directory: string;
    readonly route: readonly Applier[];
    readonly home: Location | undefined;
    readonly root: string | undefined;
    readonly cluster: string | undefined;
    readonly destination: Applier['destination'];
    readonly paths: readonly string[];
    readonly hints: readonly string[];
    readonly leftOut: LeftOut | undefined;
    constructor(where: Whereabouts, environments: Environments, configured?: readonly string[]);
    get environment(): Environment;
    with(changes: Partial<Whereabouts>): Location;
}
/** A location narrowed by a file that holds one environment's values, such as `values-staging.yaml`. */
export declare const narrowedBy: (location: Location, file: string) => Location;
