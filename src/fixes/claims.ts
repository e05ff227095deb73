import { cached } from '../util/collections';
import type { Path } from '../manifests/value';

/** Paths that edits have laid claim to. Two claims clash when one lies within the other. */
export class EditClaims {
  readonly #below = new Map<string | number, EditClaims>();
  #claimed = false;

  add([step, ...rest]: Path): void {
    if (step === undefined) this.#claimed = true;
    else cached(this.#below, step, () => new EditClaims()).add(rest);
  }

  clashes([step, ...rest]: Path): boolean {
    return this.#claimed || (step === undefined ? this.#below.size > 0 : Boolean(this.#below.get(step)?.clashes(rest)));
  }
}
