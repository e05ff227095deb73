import type { FieldSite } from '../manifests/document';
import type { Path, Value } from '../manifests/value';

/** A change to a file, stated by path. Only `src/fixes/` knows about indentation, quoting and comments. */
export type Edit =
  /** Replaces the value, or adds the field and any parents that it lacks. */
  | { readonly op: 'set'; readonly site: FieldSite; readonly value: Value }
  | { readonly op: 'remove'; readonly site: FieldSite }
  /** Renames or moves a field within its document, with the text of its value. `to` is the whole new path. */
  | { readonly op: 'move'; readonly site: FieldSite; readonly to: Path }
  /** Puts quotes around a plain scalar, as it is written. */
  | { readonly op: 'quote'; readonly site: FieldSite };

export interface Fix {
  /** `safe` leaves every Secret the same. */
  readonly safety: 'safe' | 'review';
  /** What it does; for `review`, also what to look at. Never quotes a secret value. */
  readonly description: string;
  readonly edits: readonly Edit[];
}
