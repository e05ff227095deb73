/** Where an operator publishes its CRDs, and what the generator cannot read from them. */
export interface Upstream {
  /** `owner/name` on GitHub. */
  readonly repository: string;
}
