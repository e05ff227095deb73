import type { NativeKind } from '../schema/native-kind.js';
import type { Distribution } from './distribution.js';
import type { Upstream } from './upstream.js';
/** What every layer knows of an operator. A layer that needs more declares an interface that extends this one. */
export interface Operator {
    readonly id: string;
    /** As messages name it. */
    readonly title: string;
    /** Its secret kinds, by API group. */
    readonly kinds: Readonly<Record<string, readonly string[]>>;
    /** Its groups hold other kinds too, so a kind that is not listed is no mistake. */
    readonly sharesGroups?: boolean;
    /** Only a description of it is built in. Other products may have kinds of like names, so none is taken for a slip. */
    readonly isSketched?: boolean;
    /** Its objects reach the cluster still encrypted with SOPS. */
    readonly appliedEncrypted?: boolean;
    /** Absent for core Secrets and for operators from the config, which have no catalog. */
    readonly upstream?: Upstream;
    /** Its kind is built into Kubernetes, and this takes the place of a CRD. */
    readonly native?: NativeKind;
    readonly distribution?: Distribution;
}
