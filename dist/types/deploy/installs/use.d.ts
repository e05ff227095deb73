import type { Field } from '../../manifests/field.js';
import type { Manifest } from '../../manifests/manifest.js';
import type { Location } from '../environments/location.js';
import type { GitOps } from '../gitops/gitops.js';
import type { Program } from './programs.js';
interface Mention {
    /** As reports name the way to pin. */
    readonly way: string;
    readonly location: Location;
    /** As written. Unset when none is, but its site still says where the program is named. */
    readonly version: Field;
    /** What installs it, where the location has no route to say so. */
    readonly tool?: GitOps['tool'];
    /** It counts only where nothing else pins the program, like a copy that is kept for bootstrapping. */
    readonly isFallback?: boolean;
}
/** Something installs a chart, which may be a program's, a wrapper around one, or neither. */
export interface ChartInstall extends Mention {
    /** A name, `repository/name`, an OCI address or a path. */
    readonly chart: string;
    readonly repository?: string;
    /** Of an OCI artifact. It wins over the version. */
    readonly digest?: string;
    /** Set when the version is a Git tag, which may number the program rather than its chart. */
    readonly numbers?: Use['numbers'];
    /** Where the chart is, if in this repository. */
    readonly directory?: string;
    /** The HelmRelease or Application that installs it. */
    readonly installer?: Manifest;
    /** The name and namespace of the Helm release. */
    readonly name?: string;
    readonly namespace?: string;
    /** The weakest first. One that cannot be read is unknown. */
    readonly values: readonly Field[];
}
/** Something installs a program. */
export interface Use<P extends Program = Program> extends Mention {
    readonly program: P;
    /** What `version` numbers: the chart, the program itself, or neither. */
    readonly numbers: 'chart' | 'release' | 'other';
    /** Present for the program's own chart. */
    readonly values?: readonly Field[];
    readonly flags?: readonly string[];
    /** Whether it brings the CRDs along, or nothing else. A chart's values say that for themselves. */
    readonly crds?: 'included' | 'only';
}
/** What a Git reference of a program's own repository says. Its chart's tags start with `helm-`. */
export declare function taggedVersion(reference: Field): Pick<Use, 'version' | 'numbers'>;
export {};
