import type { Path } from '../manifests/value';

/** What an operator does with its resources, as data for the shared rules. */
export interface Behaviour {
  /** By kind, the fields that hold secret values or ciphertext, with all below them. `*` is any key or index. */
  readonly secretFields?: Readonly<Record<string, readonly Path[]>>;
}
