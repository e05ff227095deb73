import type { Path } from '../manifests/value.js';
/** The names under which a program is installed, and what its chart's values do. */
export interface Distribution {
    readonly chart?: Chart;
    /** Charts that bring it as a dependency. Their versions say nothing of its release. */
    readonly parentCharts?: readonly string[];
    /** The ends of its image names: no more than a mirror keeps, and enough to tell them from other images. */
    readonly images: readonly string[];
    /** First arguments with which the image runs something other than the controller. */
    readonly helperCommands?: readonly string[];
    /** `owner/name` on GitHub, former ones included. Their tags are releases. */
    readonly repositories: readonly string[];
    /** OLM packages whose versions are releases. */
    readonly olmPackages?: readonly string[];
    /** OLM packages with version numbers of their own. */
    readonly olmRebuilds?: readonly string[];
    /** Matches `repository/name:version` of other people's charts and images that have the same name. */
    readonly namesakes?: RegExp;
    /** The CRDs, by name, that do not fit the annotation of client-side apply in these releases. */
    readonly largeCrds?: {
        readonly releases: string;
        readonly names: readonly string[];
    };
}
export interface Chart {
    readonly name: string;
    /** The chart is numbered like the program, so a version that the catalog lacks still names a release. */
    readonly versionIsRelease?: boolean;
    /** Its `appVersion` is that of another program. */
    readonly appVersionIsOther?: boolean;
    /** It installs the program only when this value is true. */
    readonly onlyWith?: Path;
    /** The values that override the image tag, the strongest first. */
    readonly imageTags: readonly Path[];
    /** The value that holds further arguments, as a list or a mapping. */
    readonly extraArguments?: Path;
    /** By flag, the value that sets it. */
    readonly flags?: Readonly<Record<string, Path>>;
    readonly crds?: ChartCrds;
}
interface ChartCrds {
    /** The CRDs are installed when one of these values is true, or by default when none is written. */
    readonly switches?: readonly Path[];
    readonly offByDefault?: boolean;
    /** By kind, the value that leaves out that kind's CRD when it is false. */
    readonly kindSwitches?: Readonly<Record<string, Path>>;
    /** They sit in `crds/`, from where Helm never deletes them. */
    readonly inCrdsFolder?: boolean;
    /** The value that holds their annotations. */
    readonly annotations?: Path;
    /** The value, true by default in these releases, that gives them Helm's keep policy. */
    readonly keep?: {
        readonly path: Path;
        readonly releases: string;
    };
    readonly versionSwitches?: readonly VersionSwitch[];
}
/** In these releases, writing `serves` at `path` turns an API version on (true) or off (false). */
interface VersionSwitch {
    readonly path: Path;
    readonly releases: string;
    readonly apiVersion: string;
    readonly serves: boolean;
}
export {};
