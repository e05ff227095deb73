import type { ChartInstall } from '../deploy/installs/use.js';
import type { Repository } from '../deploy/repository.js';
import type { Field } from '../manifests/field.js';
import type { SourceFile } from '../tree/source-file.js';
/** An install of a chart that is not in the repository. */
export interface RemoteChart extends ChartInstall {
    /** The same on base and head. The dependencies of one chart share it, since Helm renders them together. */
    readonly key: string;
    /** The file that asks for the install. */
    readonly file: SourceFile;
    /** For a dependency, the directory of the local chart that has it, and its name there. */
    readonly parent?: {
        readonly directory: string;
        readonly alias: string;
    };
}
/** The remote charts of HelmReleases, Applications, `helmCharts` and local charts, in the files that pass `isRelevant`. */
export declare function remoteCharts(repository: Repository, isRelevant: (file: SourceFile) => boolean): RemoteChart[];
/** As messages name it. Its address may hold a password. */
export declare const chartTitle: (chart: string) => string;
/** Whether a dependency comes from a chart repository or a registry. */
export declare const isDownloaded: (dependency: Field) => boolean;
