import type { Path } from '../manifests/value.js';
import { type Config, type GitOpsConfig } from './config.js';
import type { Location } from './environments/location.js';
/** The top level of the config, or one of its `environments`. */
export interface Section {
    /** Tells it from the others, on base and head alike. Empty for the top level. */
    readonly name: string;
    /** By operator id, the release that it states, and where the section is in the config. */
    readonly operators: Readonly<Record<string, string>>;
    readonly path: Path;
    readonly gitops: GitOpsConfig;
}
/** What the config says about releases and GitOps settings, by path. */
export declare class Configured {
    #private;
    readonly top: Section;
    readonly environments: readonly Section[];
    constructor(config: Config);
    /**
     * The environments that a file is in at a location, each as a stack of sections, the strongest first. What is applied
     * decides before where the file lies, and a longer path before a shorter one. Equal paths are rival environments.
     */
    sectionsFor(location: Location, file: string): (readonly Section[])[];
}
