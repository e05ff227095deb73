import type { Operator } from './operator';

/** An operator as the config describes it. */
export interface CustomOperator {
  readonly id: string;
}

/** The JSON Schema of `CustomOperator`, which the config's schema includes. */
export const customOperatorSchema = { type: 'object' };

export function describedOperator({ id }: CustomOperator): Operator {
  return { id, title: id, kinds: {}, behaviour: {}, rules: [] };
}
