import type { Operator } from '../catalog/operator.js';
import type { Configured, Section } from '../deploy/configured.js';
import { type Located } from '../deploy/environments/closest.js';
import type { Repository } from '../deploy/repository.js';
import type { Settings } from '../deploy/settings.js';
import type { Target } from '../deploy/target.js';
import type { NotChecked } from '../tree/not-checked.js';
import type { Installation, Pin } from './pin.js';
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
    constructor(repository: Repository, configured: Configured, settings: Settings, 
    /** Of the base revision. */
    earlier?: Pinned);
    /** The same object wherever the same pins govern. */
    installationAt(operator: Operator, target: Target): Installation;
    /** Whether the change moves a pin away from, or past, the release that the config or an option states. */
    overtakes(pin: Pin, stated: Pin): boolean;
    /** What `--operator` and the config state. */
    get stated(): Pin[];
    /** What one part of the config says. */
    pinsIn(section: Section): readonly Pin[];
}
export {};
