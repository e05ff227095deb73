/** What to know when moving between releases of one operator. */
export interface UpgradeNotes {
  readonly stops?: readonly string[];
}
