import { type Manifest, splitApiVersion } from './manifests/manifest';
import type { Operator } from './operators/operator';
import { nearest } from './words';

/** Tells secret kinds from the rest. */
export class SecretKinds {
  readonly #byGroup = new Map<string, Operator>();
  readonly #kinds: readonly string[];

  constructor(operators: readonly Operator[]) {
    for (const operator of operators) for (const group in operator.kinds) this.#byGroup.set(group, operator);
    this.#kinds = operators.flatMap((operator) => Object.values(operator.kinds).flat());
  }

  operatorOf({ apiVersion, group, kind }: Pick<Manifest, 'apiVersion' | 'group' | 'kind'>): Operator | undefined {
    const operator = apiVersion ? this.#byGroup.get(group) : undefined;
    return operator?.kinds[group]?.includes(kind) ? operator : undefined;
  }

  /** Whether a kind or API version is, or is nearly, that of a secret resource. It decides which files are parsed. */
  resembles(typeName: string): boolean {
    const [group] = splitApiVersion(typeName);
    if (!group && !typeName.includes('.')) return nearest(typeName, this.#kinds) !== undefined;
    const near = nearest(group || typeName, this.#byGroup.keys());
    return near !== undefined && !this.#byGroup.get(near)?.sharesGroups;
  }
}
