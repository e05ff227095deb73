import type { Path } from '../manifests/value.js';
import type { Reference } from './behaviour.js';
/** A reference, with what its place in the object says about it. */
export interface Usage extends Reference {
    /** How a pod gets the values. `subPath` is a volume with such a mount, which the kubelet never refreshes. */
    readonly via: 'env' | 'envFrom' | 'volume' | 'subPath' | 'other';
    /** The object does without it. */
    readonly optional?: boolean;
    /** It stands in chart values, where the chart decides whether it is used at all. */
    readonly inValues?: boolean;
    /** The field may as well hold a password, or a name in another system. Never print what it holds. */
    readonly isVague?: boolean;
    /** A rule of its operator says when it asks for the wrong kind. */
    readonly isKindJudged?: boolean;
    /** Where `key` is written. Absent when the reader implies it. */
    readonly keyPath?: Path;
    /** It needs one of these keys. A leading `*` stands for any text. */
    readonly oneOfKeys?: readonly string[];
    /** It passes over a Secret of any other type. */
    readonly types?: readonly string[];
}
/** What is known of a reference before its surroundings are looked at. */
export type Sighting = Reference & Partial<Usage>;
