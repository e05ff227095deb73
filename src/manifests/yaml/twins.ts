import type { Value } from '../value';

/** Past this much distinct text a tree is not made of copies, and looking for them costs more than it saves. */
const mostCharacters = 4_000_000;

/**
 * The values of documents by their text. Environments are often copies of each other, so that half of a large
 * repository's documents have a twin in another file.
 */
class Twins {
  readonly #values = new Map<string, Value>();
  #characters = 0;

  find(text: string): Value | undefined {
    return this.#characters < mostCharacters ? this.#values.get(text) : undefined;
  }

  add(text: string, value: Value): void {
    if (this.#characters >= mostCharacters) return;
    // Reading is synchronous. A program that uses the library must not be left holding the text.
    if (!this.#values.size) setTimeout(() => this.#forget()).unref();
    this.#values.set(text, value);
    this.#characters += text.length;
  }

  #forget(): void {
    this.#values.clear();
    this.#characters = 0;
  }
}

export const twins = new Twins();
