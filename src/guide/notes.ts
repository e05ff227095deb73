import type { Operator } from '../catalog/operator';
import type { Resource } from '../releases/resource';
import type { Move, ReleaseNotes } from '../rules/upgrades/notes';
import type { Stage } from './guide';

/** An operator's release notes, with what only a guide needs. */
export interface UpgradeNotes extends ReleaseNotes {
  /** The stages of a move that has an order of its own, in place of the usual ones. */
  readonly procedure?: ForMove<Procedure | undefined>;
  /** The operator that takes over from this one, and how. The move's `to` is a release of that operator. */
  readonly successor?: { readonly operator: string; readonly procedure: ForMove<Procedure> };
  /** What a resource in good health shows: "`Ready` is `True`". */
  readonly healthy?: string;
}

type ForMove<T> = (move: Move, filesOf: (resources: readonly Resource[]) => string[]) => T;

export interface Procedure {
  readonly verdict: string;
  readonly stages: readonly Stage[];
}

export interface WithUpgradeNotes extends Operator {
  readonly upgrade?: UpgradeNotes;
}

export const upgradeNotesOf = ({ upgrade = {} }: WithUpgradeNotes): UpgradeNotes => upgrade;
