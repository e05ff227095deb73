import { cached } from '../util/collections';
import type { Document } from '../manifests/document';
import { type Manifest, splitApiVersion } from '../manifests/manifest';
import { isMapping } from '../manifests/value';
import type { Operator } from './operator';
import { nearest } from '../util/words';

/** A secret kind in one of its API groups. */
export interface SecretKind {
  readonly operator: Operator;
  readonly group: string;
  readonly kind: string;
}

type TypeOf = Pick<Manifest, 'apiVersion' | 'group' | 'kind'>;

/** Groups of Kubernetes itself that people write by mistake. No CRD can have them. */
const builtInGroup =
  /^(?:|core|v1|apps|batch|extensions|policy|(?:rbac\.authorization|networking|certificates|storage)\.k8s\.io)$/;

const groupAndVersion = /^[a-z\d.-]+\/[a-z\d-]+$/;

/** Other products have kinds such as `Certificate` and `Webhook` too, but hardly one with this in its name. */
export const isDistinctive = (kind: string): boolean => kind.includes('Secret');

/** A kind such as `VaultSecret` or `SecretSync`. Every sketched kind is named so, which has its files parsed. */
export const looksSecret = (kind: string): boolean => /^[A-Z][A-Za-z\d]*$/.test(kind) && isDistinctive(kind);

/** How a kind starts when SOPS has encrypted the whole file. It may then be any kind. */
const encrypted = 'ENC';

const itemKind = (kind: string): string => kind.replace(/List$/, '');

/** Tells secret kinds from the rest. */
export class SecretKinds {
  readonly #byGroup = new Map<string, Operator>();
  readonly #all: readonly SecretKind[];
  readonly #names: readonly string[];
  /** Found only by their exact group and kind. */
  readonly #sketched: ReadonlyMap<string, SecretKind>;
  readonly #named = new WeakMap<readonly string[], boolean>();
  readonly #resembling = new Map<string, boolean>();

  constructor(operators: readonly Operator[]) {
    const all = operators.flatMap((operator) =>
      Object.entries(operator.kinds).flatMap(([group, kinds]) => kinds.map((kind) => ({ operator, group, kind }))),
    );
    this.#all = all.filter(({ operator }) => !operator.isSketched);
    this.#sketched = new Map(
      all.flatMap((each) => (each.operator.isSketched ? [[`${each.group}/${each.kind}`, each]] : [])),
    );
    for (const { group, operator } of this.#all) this.#byGroup.set(group, operator);
    this.#names = this.#all.map(({ kind }) => kind);
  }

  operatorOf({ apiVersion, group, kind }: TypeOf): Operator | undefined {
    const operator = apiVersion ? this.#byGroup.get(group) : undefined;
    if (operator?.kinds[group]?.includes(kind)) return operator;
    // An operator from the config may add kinds to a group that another one has.
    const added = operator && this.#all.find((each) => each.kind === kind && each.group === group);
    return (added ?? this.#sketched.get(`${group}/${kind}`))?.operator;
  }

  /** The operator that has every kind in an API group. */
  ownerOf(group: string): Operator | undefined {
    const operator = this.#byGroup.get(group);
    return operator?.sharesGroups ? undefined : operator;
  }

  /** Whether a kind or API version is, or is nearly, that of a secret resource. It decides which files are parsed. */
  resembles(typeName: string): boolean {
    return cached(this.#resembling, typeName, this.#resembles);
  }

  /** False only for an object that is plainly of another product's kind. */
  readonly mayBe = ({ value }: Document): boolean => {
    if (!isMapping(value)) return false;
    const { kind, apiVersion } = value;
    if (typeof kind !== 'string' || typeof apiVersion !== 'string' || !kind || !apiVersion) return true;
    return this.resembles(kind) || this.resembles(apiVersion);
  };

  readonly #resembles = (typeName: string): boolean => {
    if (typeName === encrypted || looksSecret(typeName)) return true;
    const [group] = splitApiVersion(typeName);
    if (!group && !/\.\w/.test(typeName)) return nearest(itemKind(typeName), this.#names) !== undefined;
    const near = nearest(group || typeName, this.#byGroup.keys());
    return near !== undefined && this.ownerOf(near) !== undefined;
  };

  /** Whether text with these kinds and API versions in it is about a secret kind, and not merely near one. */
  areNamedIn(typeNames: readonly string[]): boolean {
    return cached(this.#named, typeNames, () => this.#areNamedIn(typeNames));
  }

  #areNamedIn(typeNames: readonly string[]): boolean {
    const names = new Set(typeNames.map((name) => splitApiVersion(name)[0] || itemKind(name)));
    return (
      this.#all.some(
        ({ group, kind }) =>
          (names.has(kind) && (isDistinctive(kind) || names.has(group))) || (names.has(group) && this.ownerOf(group)),
      ) || [...this.#sketched.values()].some(({ group, kind }) => names.has(kind) && names.has(group))
    );
  }

  /** The secret kinds that an object of no known type was most likely meant to be. Empty for other products' kinds. */
  meantBy({ apiVersion, group, kind }: TypeOf, isApplied: boolean): SecretKind[] {
    // `external-secrets.io` without a version looks like a version of the core group.
    const typed = !group && apiVersion.includes('.') ? apiVersion : group;
    const named = this.#all.filter((each) => each.kind === kind);
    const nearIn = (near: string | undefined) => {
      const inGroup = this.#all.filter((each) => each.group === near);
      const nearKind = nearest(
        kind,
        inGroup.map((each) => each.kind),
      );
      return inGroup.filter((each) => each.kind === nearKind);
    };
    const relatives = named.filter((each) => each.group && areRelated(typed, each.group));
    if (relatives.length) return relatives;
    const misspelt = nearIn(this.#byGroup.has(typed) ? typed : nearest(typed, this.#byGroup.keys()));
    if (misspelt.length) return misspelt;
    const isOurs =
      builtInGroup.test(typed) || this.#byGroup.get(typed)?.upstream !== undefined || !groupAndVersion.test(apiVersion);
    return isOurs && (isDistinctive(kind) || isApplied) ? named : [];
  }
}

/** One is a subdomain of the other, or they differ only after the first dot. */
const areRelated = (a: string, b: string): boolean =>
  a.endsWith(`.${b}`) || (a.includes('.') && b.endsWith(`.${a}`)) || a.split('.')[0] === b.split('.')[0];
