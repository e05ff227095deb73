import type { Operator } from '../catalog/operator.js';
import type { Edit } from '../manifests/edit.js';
import type { Manifest } from '../manifests/manifest.js';
import type { Path, Value } from '../manifests/value.js';
import type { Resource } from '../releases/resource.js';
import type { Keys } from './keys.js';
import type { Snapshot } from './snapshot.js';
import type { Writer } from './writer.js';
export type { Keys };
/** Always, never, or in the releases of a semver range. Absent means never. */
export type When = boolean | string;
type ByKind<T> = Readonly<Record<string, T>>;
/** What an operator does with its resources, as data for the shared rules. In a pattern, `*` is any key or index. */
export interface Behaviour {
    /** Patterns of the fields that can hold secret values or ciphertext, with all below them. */
    readonly secretFields?: ByKind<readonly Path[]>;
    /** The fields where literal text is a secret in the clear. */
    readonly clearFields?: ByKind<readonly ClearField[]>;
    /** Under `*`, for any kind. */
    readonly writes?: ByKind<readonly Output[]>;
    /** What goes from an external store when the resource, or its entry in the resource, does. */
    readonly deletesInCloud?: ByKind<(resource: Resource, snapshot: Snapshot) => readonly CloudSecret[]>;
    readonly immutable?: ByKind<readonly ImmutableField[]>;
    /** What one of its resources needs in the cluster. */
    references?(resource: Resource): readonly Reference[];
    /** Whether it reads a served API version as another. One of its own rules says what follows. */
    misreads?(resource: Resource): boolean;
    /**
     * How a field of a store or the like bears on the values that go through it. An `address` says where they are, and
     * may be printed. `content` decides them too, and may not. `access` is how the operator logs in.
     */
    bearingOf?(object: Resource, path: Path): 'address' | 'content' | 'access' | undefined;
    /** Its kinds that have no namespace. */
    readonly clusterScoped?: readonly string[];
    /** Where a pod's volume names one of its resources. */
    readonly mountedBy?: {
        readonly field: Path;
        readonly kind: string;
    };
}
/** A field of an output's body. */
export type BodyField = Path | ((body: Value) => Path);
/** How a kind describes a Secret. The body is the whole resource, or with `each` one item of that list. */
export interface Output {
    readonly each?: Path | ((resource: Value) => readonly Path[]);
    readonly name: BodyField;
    /** The Secret's name, when that is only made from the one in the field. */
    derivedName?(written: Value | undefined, body: Value): Value | undefined;
    /** Where the body sends the Secret, if not to the resource's own namespace. */
    namespace?(body: Value): Value | undefined;
    /** For a cluster-scoped kind, the namespaces that get the Secret. Undefined stands for those that a selector picks. */
    namespaces?(body: Value): readonly (string | undefined)[];
    readonly type?: BodyField;
    /** The type when the field is not set. Opaque by default. */
    readonly defaultType?: string;
    /** Unsetting the field leaves a live Secret's type alone. */
    readonly keepsTypeWhenUnset?: boolean;
    /** The mapping whose `labels` and `annotations` are put on the Secret. */
    readonly metadata?: BodyField;
    /** Absent when nothing is known of them. */
    keys?(body: Value, writer: Writer): Keys;
    /** The keys that stay in the live Secret after they leave the manifest. */
    lingeringKeys?(body: Value): readonly string[];
    /** The switch that makes the Secret immutable, and for a plain Secret the bytes that it stores. */
    readonly immutable?: {
        readonly field: Path;
        contentOf?(body: Value): Value;
    };
    /** The releases in which the operator leaves a Secret that exists as it is, whatever the resource comes to say. */
    ignoresEdits?(resource: Resource): When;
    /** Undefined when the resource writes nothing. */
    readonly conduct: Conduct | ((body: Value, resource: Resource) => Conduct | undefined);
    /**
     * When the operator next writes the Secret: `now`, which runs its generators again, `later` or `never`. By default
     * it follows each edit, and generates nothing anew. `isEdited` says whether any of these fields differ.
     */
    nextSync?(writer: Writer, isEdited: (...fields: Path[]) => boolean): 'now' | 'later' | 'never';
    /** Whether the operator restarts a workload after an edit in Git, or after a rotation in the store. */
    restarts?(workload: Manifest, writer: Writer, after: 'edit' | 'rotation'): boolean;
    /** Its values are drawn at random, so writing it again loses them. */
    isGenerated?(body: Value): boolean;
    /** Present when setting `metadata` ends the copying: what else that takes, or undefined if it cannot be done here. */
    stopCopying?(resource: Resource): {
        readonly edits: readonly Edit[];
        readonly cautions: readonly string[];
    } | undefined;
}
/** How the operator treats one Secret. */
export interface Conduct {
    /**
     * What it does to a Secret of that name that it did not create: `replaces` all data, `merges` its own keys in,
     * `adopts` it (replacing the data) unless another controller owns it, or `refuses` to touch it.
     */
    readonly existing: 'replaces' | 'merges' | 'adopts' | 'refuses';
    /** The annotation that, set to "true" on the existing Secret, turns a refusal into this. */
    readonly invitedBy?: Readonly<Record<string, 'replaces' | 'merges'>>;
    /** The releases in which it leaves alone a Secret that another resource of the operator owns. */
    readonly yieldsToOwner?: When;
    /** The releases in which it only creates a Secret that is missing, whatever `existing` says. */
    readonly leavesExisting?: When;
    /** It only writes into a Secret that something else creates. */
    readonly needsExisting?: boolean;
    /** It writes the Secret once and then leaves it alone. */
    readonly writesOnce?: boolean;
    /** It writes the Secret only while a pod mounts the resource. */
    readonly needsMount?: boolean;
    /** The resource is the Secret itself, which the deployment tool applies. */
    readonly applied?: boolean;
    /** It sets an ownerReference. */
    readonly owned?: When;
    /** The Secret exists for a while before it gets that owner. */
    readonly ownerComesLate?: boolean;
    /** It writes the Secret again after someone deletes it. */
    readonly recreates?: When;
    /** The resource's live labels, or annotations, go onto the Secret. */
    readonly copiesLabels?: When;
    readonly copiesAnnotations?: When;
    /** It leaves kubectl's `last-applied-configuration` out of the annotations that it copies. */
    readonly skipsLastApplied?: boolean;
    readonly deletedWithResource?: When;
    /** The Secret under the old name is deleted when the resource stays and names another, or drops it from a list. */
    readonly deletedWhenRetargeted?: When;
    /** A new `type` is applied by making the Secret anew. */
    readonly retypes?: When;
    /** A field that decides all this is only known at deploy time. */
    readonly undecided?: boolean;
}
export interface ClearField {
    readonly pattern: Path;
    readonly base64?: boolean;
    /** It mostly holds settings or templates, so a value counts only under a key that is named like a credential. */
    readonly mixed?: boolean;
}
export interface CloudSecret {
    /** Equal for the same secret on base and head. */
    readonly id: string;
    /** As messages name it, in lower case. */
    readonly title: string;
    readonly path: Path;
    /** The stores that each hold a copy, as messages name them. Absent unless all of them are known. */
    readonly stores?: readonly string[];
    /** A resource with the same id writes the value back. */
    readonly restorable?: boolean;
    /** How to remove the resource and keep the secret. */
    readonly howToKeep: string;
}
export interface ImmutableField {
    readonly path: Path;
    /** What is compared, when that is not the field as written. Undefined when it cannot be told. */
    meaning?(resource: Resource): Value | undefined;
}
/** One object that a manifest needs. */
export interface Reference {
    /** `Secret`, or a kind of the operator. */
    readonly kind: string;
    /** Where the name is written. */
    readonly path: Path;
    readonly name: Value | undefined;
    /** The manifest's own by default. */
    readonly namespace?: Value;
    readonly key?: string;
    /** Only the field's name suggests that it is a reference. */
    readonly guessed?: boolean;
}
export interface WithBehaviour extends Operator {
    readonly behaviour?: Behaviour;
}
export declare const behaviourOf: ({ behaviour }: WithBehaviour) => Behaviour;
