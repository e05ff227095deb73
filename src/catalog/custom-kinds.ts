import type { Operator } from './operator';

export interface CustomKind {
  readonly operator: Operator;
  readonly group: string;
  readonly kind: string;
}

/** An operator's kinds that a CRD defines, which those of the core group are not. */
export const customKindsOf = (operator: Operator): CustomKind[] =>
  Object.entries(operator.kinds).flatMap(([group, kinds]) =>
    group ? kinds.map((kind) => ({ operator, group, kind })) : [],
  );
