/** One step between two API versions, or one field move between releases. */
export interface Conversion {
  readonly kinds: readonly string[];
}
