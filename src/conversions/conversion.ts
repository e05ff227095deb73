import type { Operator } from '../catalog/operator';
import type { Path, Value } from '../manifests/value';
import type { Rewrite } from './rewrite';

/** A field that gets another place. It is followed in resources, in patches and in paths that point at it. */
export interface FieldMove {
  /** `*` is any key or index. */
  readonly from: Path;
  /** A `*` stands for what `from` matched at the same position. Without `to`, the field goes once it is empty. */
  readonly to?: Path;
  /** The value in its new spelling. */
  readonly value?: (old: string) => Value;
}

/** One step between two API versions, or a change between releases within one. An operator lists them oldest first. */
export interface Conversion {
  readonly kinds: readonly string[];
  /** API versions, as `group/version`. */
  readonly from: string;
  readonly to: string;
  /** The step is only taken when every release in question is in this semver range. */
  readonly releases?: string;
  /** It leads to an older version, so it is only taken away from one that is not served. */
  readonly backwards?: boolean;
  /** The id of the operator that `to` belongs to, if it is another. Only `--to` for that operator takes the step. */
  readonly successor?: string;
  readonly moves?: readonly FieldMove[];
  /** What `moves` cannot say. It sees the resource as built, before any step has moved a field. */
  readonly adjust?: (rewrite: Rewrite) => void;
}

/** Moves between dotted paths, each below `root`. */
export const movesUnder = (root: Path, places: Readonly<Record<string, string>>): FieldMove[] =>
  Object.entries(places).map(([from, to]) => ({
    from: [...root, ...from.split('.')],
    to: [...root, ...to.split('.')],
  }));

export interface WithConversions extends Operator {
  readonly conversions?: readonly Conversion[];
}

export const conversionsOf = ({ conversions = [] }: WithConversions): readonly Conversion[] => conversions;
