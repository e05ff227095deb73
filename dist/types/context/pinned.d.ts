import type { NotChecked } from '../manifests/document.js';
import type { Operator } from '../operators/operator.js';
import type { Settings } from '../settings.js';
import type { Configured, Section } from './configured.js';
import type { Installation, Pin } from './deployment.js';
import { type Located } from './environments/governing.js';
import type { Location } from './environments/location.js';
import type { Repository } from './repository.js';
/** A pin in the repository. */
interface LocatedPin extends Located {
    readonly pin: Pin;
    readonly isCrdsOnly: boolean;
    readonly doubt?: NotChecked;
}
/** All pins of one revision, and which of them holds where. */
export declare class Pinned {
    #private;
    private readonly repository;
    readonly configured: Configured;
    private readonly settings;
    readonly live: readonly Pin[];
    readonly located: readonly LocatedPin[];
    readonly notChecked: readonly NotChecked[];
    /** The pins that decide a release somewhere. */
    readonly inForce: readonly Pin[];
    constructor(repository: Repository, configured: Configured, settings: Settings);
    /** The same object wherever the same pins govern. */
    installationAt(operator: Operator, location: Location, sections: readonly Section[]): Installation;
}
export {};
