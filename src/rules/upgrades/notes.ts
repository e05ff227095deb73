import type { Operator } from '../../catalog/operator';
import type { Release } from '../../catalog/releases';
import type { Fix } from '../../manifests/edit';
import type { Path } from '../../manifests/value';
import type { Pin } from '../../releases/pin';
import type { Resource } from '../../releases/resource';
import type { Snapshot } from '../../secrets/snapshot';
import type { Effect, Severity } from '../rule';

/** One operator going from one release to another, in either direction. */
export interface Move {
  readonly operator: Operator;
  readonly from: Release;
  readonly to: Release;
  /** Its resources in the environments that move. */
  readonly resources: readonly Resource[];
  /** Where the release is written. */
  readonly pins: readonly Pin[];
  readonly snapshot: Snapshot;
}

/** What to know when moving between releases of one operator, beyond what its CRDs show. */
export interface ReleaseNotes {
  readonly bridges?: readonly Bridge[];
  readonly pitfalls?: readonly Pitfall[];
  readonly notes?: readonly ReleaseNote[];
  /** Advice on the release to go to, for a Secret that lacks an owner or its resource's labels or annotations. */
  readonly remedies?: Readonly<Partial<Record<'owner' | 'labels' | 'annotations', string>>>;
}

export const releaseNotesOf = ({ upgrade = {} }: Operator & { readonly upgrade?: ReleaseNotes }): ReleaseNotes =>
  upgrade;

/** The only releases that serve both of two API versions. A move from one side to the other has to stop at `last`. */
export interface Bridge {
  readonly older: string;
  readonly newer: string;
  readonly first: Release;
  readonly last: Release;
}

/** Releases not to end on. */
export interface Pitfall {
  readonly releases: string;
  /** Only when coming from these. */
  readonly from?: string;
  /** Completes "In 1.2.3 ...". */
  readonly reason: string;
  readonly instead: Release;
}

/** Something that the operator does differently in some releases. */
export interface ReleaseNote {
  /** It counts for a move into this range from outside; without one, for every move. */
  readonly releases?: string;
  /** What changes, naming the release. */
  readonly text: string;
  readonly advice?: string;
  /** What changes on a move out of `releases`, if that matters too. */
  readonly leaving?: string;
  /** `before` the bump by default, in a pull request of its own; or `with` it; or at the `cluster` beforehand. */
  readonly when?: 'before' | 'with' | 'cluster';
  /** The change deletes Secrets, so the guide names it among the dangers too. */
  readonly deletes?: boolean;
  applies?(move: Move): boolean;
  /** The field that makes it concern a resource. Without this, the note is about the installation. */
  affects?(resource: Resource, move: Move): Path | undefined;
  readonly commands?: readonly string[];
  /** Makes it a finding too: on each affected resource, or else on the pin. */
  readonly finding?: {
    readonly effect: Effect;
    readonly severity: Severity | ((move: Move, resource?: Resource) => Severity | undefined);
    fix?(resource: Resource): Fix;
  };
}
