import type { Manifest } from '../manifests/manifest.js';
import type { SourceFile } from '../tree/source-file.js';
import type { Deployed } from './deployed.js';
import type { Location } from './environments/location.js';
import type { LocalCharts } from './local-charts.js';
import type { Repository } from './repository.js';
/** Another reading of an object's document, such as a branch of its template, with the names of that object's install. */
export declare function namedLike({ target, value }: Deployed, reading: Manifest): Manifest;
/** Works out the names in the templates of local charts, where the repository shows how a chart is installed. */
export declare class ChartNames {
    #private;
    private readonly repository;
    private readonly charts;
    constructor(repository: Repository, charts: LocalCharts);
    /** The object as each turn of a `range` around it names it, or else once. */
    named(manifest: Manifest, location: Location): Manifest[];
    /** The templates that may print one of these names without spelling it. */
    templatesFor(names: Iterable<string>): SourceFile[];
}
