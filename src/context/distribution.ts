/** The names under which an operator is installed. */
export interface Distribution {
  readonly charts: readonly string[];
}
