import type { Site } from '../manifests/document.js';
import type { SecretGraph } from './graph.js';
import type { Lookup } from './resolution.js';
/** A sign that something which we cannot read provides a name. */
export interface UnseenWriter {
    /** The same on base and head. */
    readonly id: string;
    readonly site: Site;
    /** As messages name it. */
    readonly title: string;
    /** It is known to write the name, and not only to mention it. */
    readonly isProven?: boolean;
}
/** A templated name, a copy from another namespace, a remote chart, a kind that we do not know, or Terraform. */
export declare function unseenWriters(lookup: Lookup, name: string, graph: SecretGraph): UnseenWriter[];
