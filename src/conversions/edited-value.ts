import { fieldName, isList, isMapping, type Path, startsWith, type Value, valueAt } from '../manifests/value';
import { Declined, type FieldEdit } from '../manifests/edit';

type EditedCollection = Record<string | number, Value>;

/** What edits mean, apart from any text. Edited text is checked against this. The value given is not changed. */
export class EditedValue {
  readonly #copies = new WeakSet<object>();

  constructor(public value: Value) {}

  /** `spelling` is the text of a plain scalar, which `quote` turns into its value. */
  apply(edit: FieldEdit, spelling?: string): this {
    const { path } = edit.site;
    const old = valueAt(this.value, ...path);
    if (edit.op === 'set') return this.#put(path, edit.value);
    if (old === undefined) throw new Declined(`\`${fieldName(path)}\` is not written here`);
    switch (edit.op) {
      case 'remove':
        return this.#remove(path);
      case 'quote':
        return this.#put(path, spelling ?? old);
      case 'copy':
        return this.#put(edit.to, structuredClone(old));
      case 'move':
        return (startsWith(path, edit.to) ? this : this.#remove(path)).#put(edit.to, old);
      case 'replace': {
        if (typeof old !== 'string') return this;
        const at = occurrencesOf(edit.from, old)[edit.occurrence];
        return at === undefined ? this : this.#put(path, old.slice(0, at) + edit.to + old.slice(at + edit.from.length));
      }
    }
  }

  #put(path: Path, value: Value): this {
    const last = path.at(-1);
    if (last === undefined) this.value = value;
    else define(this.#parentOf(path), last, value);
    return this;
  }

  #remove(path: Path): this {
    const parent = this.#parentOf(path);
    if (Array.isArray(parent)) parent.splice(Number(path.at(-1)), 1);
    else delete parent[String(path.at(-1))];
    return this;
  }

  #parentOf(path: Path): EditedCollection {
    let parent = this.#own(this.value, path[0]);
    this.value = parent;
    path.slice(0, -1).forEach((step, index) => {
      const child = this.#own(valueAt(parent, step), path[index + 1]);
      define(parent, step, child);
      parent = child;
    });
    return parent;
  }

  /** A copy that may be changed. Where there is no collection, a new one that `step` can go into. */
  #own(value: Value | undefined, step: Path[number] | undefined): EditedCollection {
    if ((isList(value) || isMapping(value)) && this.#copies.has(value)) return value as EditedCollection;
    const empty = typeof step === 'number' ? [] : {};
    const collection = isList(value) || isMapping(value) ? value : empty;
    const copy = isList(collection) ? [...collection] : { ...collection };
    this.#copies.add(copy);
    return copy as EditedCollection;
  }
}

// Plain assignment would take the key `__proto__` for the prototype.
const define = (parent: EditedCollection, key: string | number, value: Value): unknown =>
  Object.defineProperty(parent, key, { value, writable: true, enumerable: true, configurable: true });

/** `value` under the mappings and one-item lists that `path` names. */
export const nestedIn = (path: Path, value: Value): Value =>
  path.reduceRight<Value>((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value);

export function occurrencesOf(part: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(part); at >= 0 && part; at = text.indexOf(part, at + part.length)) offsets.push(at);
  return offsets;
}
