import type { Operator } from '../catalog/operator';
import type { Release } from '../catalog/releases';
import type { HandOver } from '../conversions/conversion';
import type { Mapping } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { Move, ReleaseNotes } from '../rules/upgrades/notes';
import type { Snapshot } from '../secrets/snapshot';
import type { Guide, Stage, Step } from './guide';

/** An operator's release notes, with what only a guide needs. */
export interface UpgradeNotes extends ReleaseNotes {
  /** The stages of a move that has an order of its own, in place of the usual ones. */
  readonly procedure?: ForMove<Procedure | undefined>;
  /** How it takes the Secrets of another operator over. */
  readonly takeOver?: (facts: TakeOver) => TakeOverSteps;
  /** What a resource in good health shows: "`Ready` is `True`". */
  readonly healthy?: string;
}

type ForMove<T> = (move: Move, filesOf: (resources: readonly Resource[]) => string[]) => T;

export interface Procedure {
  readonly verdict: string;
  readonly stages: readonly Stage[];
}

/** What a hand-over comes to in this repository. */
export interface TakeOver {
  readonly to: Release;
  readonly snapshot: Snapshot;
  /** The repository pins the operator that takes over. */
  readonly isInstalled: boolean;
  readonly handOver: HandOver | undefined;
  /** By each old resource that converts, the new ones as they are built. */
  readonly successors: ReadonlyMap<Resource, readonly Mapping[]>;
  /** The two runs of `fix`. The first is needed only for new stores. */
  readonly stores?: FixRun & { readonly doubts: readonly string[] };
  readonly conversion: FixRun;
  readonly differences: readonly Step[];
  readonly leftOut: readonly Step[];
}

interface FixRun {
  readonly command: string;
  readonly files: readonly string[];
}

export type TakeOverSteps = Pick<Guide, 'verdict' | 'stages' | 'dangers' | 'verify' | 'rollBack'>;

export interface WithUpgradeNotes extends Operator {
  readonly upgrade?: UpgradeNotes;
}

export const upgradeNotesOf = ({ upgrade = {} }: WithUpgradeNotes): UpgradeNotes => upgrade;
