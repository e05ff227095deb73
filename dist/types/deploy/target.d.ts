import type { Section } from './configured.js';
import { Location } from './environments/location.js';
import type { GitOps } from './gitops/gitops.js';
/** Where one object lands: a location, in one of the config's environments, with what its tool does there. */
export declare class Target extends Location {
    #private;
    readonly location: Location;
    /** The parts of the config that hold here, the strongest first. */
    readonly sections: readonly Section[];
    /** Few rules ask how an object is applied, so that is read on demand. */
    private readonly readGitOps;
    /** The namespace that the tool gives to an object that has none. */
    readonly namespace: string | undefined;
    /** Equal on base and head for the same unit in the same environment of the config. */
    readonly id: string;
    constructor(location: Location, 
    /** The parts of the config that hold here, the strongest first. */
    sections: readonly Section[], 
    /** Few rules ask how an object is applied, so that is read on demand. */
    readGitOps: () => GitOps, 
    /** The namespace that the tool gives to an object that has none. */
    namespace?: string | undefined);
    get gitops(): GitOps;
}
