import type { Field } from '../manifests/field.js';
import type { Manifest } from '../manifests/manifest.js';
import type { Location } from './environments/location.js';
import type { ChartInstall } from './installs/use.js';
import type { Repository } from './repository.js';
/** The charts in the repository, with the values that each is installed with. */
export declare class LocalCharts {
    #private;
    private readonly repository;
    /** By the HelmReleases and Argo CD Applications that name one. */
    readonly installs: () => (ChartInstall & {
        directory: string;
    })[];
    constructor(repository: Repository);
    /** Those that a location stands for, or else all. */
    installsAt(chart: string, location: Location): readonly ChartInstall[];
    /** Each set of values that a chart may have at a location, as layers, the weakest first. */
    valuesAt(chart: string, location: Location): readonly (readonly Field[])[];
    /** Whether Helm prints nothing of a template, with every set of values that it may have at a location. */
    switchOff({ file, document }: Manifest, location: Location): boolean;
}
