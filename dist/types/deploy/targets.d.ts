import type { Manifest } from '../manifests/manifest.js';
import { ChartNames } from './chart-names.js';
import { Configured } from './configured.js';
import { Deployed } from './deployed.js';
import { type LeftOut, type Location } from './environments/location.js';
import { LocalCharts } from './local-charts.js';
import type { Repository } from './repository.js';
import type { Settings } from './settings.js';
import { Target } from './target.js';
/** Tells where the manifests of one revision land, and whether they are applied at all. */
export declare class Targets {
    #private;
    readonly repository: Repository;
    private readonly settings;
    readonly configured: Configured;
    readonly charts: LocalCharts;
    readonly chartNames: ChartNames;
    constructor(repository: Repository, settings: Settings);
    /** Never empty. */
    of(manifest: Manifest): readonly Target[];
    /** A location in each of the config's environments that takes the manifest. */
    at(location: Location, manifest: Manifest): Target[];
    /** The manifest in each place where it lands. */
    deploy(written: Manifest): Deployed[];
    /** Why nothing in a file is applied, for findings on its text and not on an object. */
    leftOutAt(file: string): LeftOut | undefined;
}
