import type { Place } from '../findings/finding.js';
import type { Origin } from '../secrets/keys.js';
import type { PlanEntry } from '../secrets/plan.js';
import type { Reader } from '../secrets/readers.js';
export interface SecretName {
    readonly environment: string | null;
    readonly namespace: string | null;
    readonly name: string | null;
}
export interface WrittenSecret extends SecretName {
    /** The overlay, chart or folder that is applied. It tells apart clusters that the repository does not name. */
    readonly directory: string;
    readonly type: string | null;
    readonly writers: readonly SecretWriter[];
}
export interface SecretWriter extends Place {
    readonly kind: string;
    readonly name: string | null;
}
/** Where a value comes from. */
export interface KeySource {
    readonly type: Origin['type'];
    /** The name of the store, generator, issuer or ConfigMap, or of the service where no object stands for it. */
    readonly store: string | null;
    /** The kind of that object. */
    readonly kind: string | null;
    readonly key: string | null;
    readonly property: string | null;
    readonly version: string | null;
    readonly takes: NonNullable<Origin['takes']> | null;
}
export interface SecretReader extends Place {
    readonly kind: string;
    readonly namespace: string | null;
    readonly name: string | null;
    /** Null when it takes the whole Secret. */
    readonly key: string | null;
    readonly via: Reader['via'];
    readonly optional: boolean;
    /**
     * What becomes of it when the value changes: it `restarts`, sees a `refreshed` file, is `stale` until someone restarts
     * it, or has the value at its `next-run`. In a plan it may also be `unaffected`, or find what it reads `missing`.
     */
    readonly effect: 'restarts' | 'refreshed' | 'stale' | 'next-run' | 'unaffected' | 'missing' | null;
    readonly restartedBy: string | null;
}
export interface ListedSecret extends WrittenSecret {
    readonly keys: readonly {
        readonly name: string;
        readonly from: readonly KeySource[];
    }[];
    readonly keysComplete: boolean;
    /** Where the keys that are not listed come from. */
    readonly otherKeysFrom: readonly KeySource[];
    readonly readers: readonly SecretReader[];
}
/** A Secret that is read, and that nothing in the repository is seen to write. */
export interface UnwrittenSecret extends SecretName {
    /** Something that cannot be read, and that may write it. */
    readonly mayComeFrom: string | null;
    readonly readers: readonly SecretReader[];
}
export interface KeyChange {
    /** Null for the keys whose names only the store knows. */
    readonly key: string | null;
    readonly change: 'added' | 'removed' | 'changed';
    readonly before: readonly KeySource[];
    readonly after: readonly KeySource[];
    /** Why the value changes, when its sources do not show it. */
    readonly reason: string | null;
}
export interface PlannedSecret extends WrittenSecret {
    readonly action: PlanEntry['action'];
    /** False when it waits for someone to prune, or when something that cannot be read may take the Secret over. */
    readonly certain: boolean;
    /** The value of a `changed` key will or may differ. */
    readonly keys: Readonly<Record<KeyChange['change'], readonly string[]>>;
    /** False when keys that are not listed may change too. */
    readonly keysComplete: boolean;
    readonly changes: readonly KeyChange[];
    /** What happens besides the keys, such as a new type or writer. */
    readonly remarks: readonly string[];
    /** The one edit, store or release behind all of `changes`, when other Secrets can share it. */
    readonly cause: string | null;
    readonly readers: readonly SecretReader[];
}
/** Something for a reviewer to see that changes no Secret for certain. */
export interface PlanNote extends Place {
    readonly environment: string | null;
    readonly message: string;
}
