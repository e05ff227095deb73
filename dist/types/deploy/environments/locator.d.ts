import type { Overlays } from '../../manifests/kustomize/overlays.js';
import type { Manifest } from '../../manifests/manifest.js';
import type { Sources } from '../../manifests/sources.js';
import type { Applier } from '../gitops/applier.js';
import type { Layout } from '../gitops/layout.js';
import { Environments } from './environment.js';
import { Location } from './location.js';
/** What locating needs to know of a manifest, or of a file that is none. */
export interface Locatable {
    readonly file: string;
    readonly build?: Pick<NonNullable<Manifest['build']>, 'overlays' | 'entryPoint'>;
    readonly unlisted?: boolean;
}
/** Follows manifests to the Applications and Flux Kustomizations that apply them, and those to their roots. */
export declare class Locator {
    #private;
    private readonly sources;
    private readonly overlays;
    private readonly layout;
    /** The base revision's locator. What an applier reached there, and none reaches now, counts as not applied. */
    private readonly earlier?;
    readonly environments: Environments;
    constructor(sources: Sources, overlays: Overlays, layout: Layout, appliers: readonly Applier[], 
    /** The base revision's locator. What an applier reached there, and none reaches now, counts as not applied. */
    earlier?: Locator | undefined);
    /** One location for each way in which it is applied. Never empty. */
    locate(object: Locatable): Location[];
    /** Equal for objects under one entry point that have the same locations. Cheap, since it is asked per resource. */
    keyOf({ file, build, unlisted }: Locatable): string;
    /** Where an applier puts what it applies. Empty while its own route is being followed, or if no route fits it. */
    destinationsOf(applier: Applier): readonly Location[];
    /** What a path alone says. */
    byPath({ file, build }: Locatable): Location;
}
