import type { ValidateFunction } from 'ajv';
import { cached } from '../util/collections';
import { isList, isMapping, isOpen, lacks, type Mapping, markOpen, Unknown, type Value } from '../manifests/value';
import { limits } from '../util/limits';
import { compileNode } from './compile';
import type { Schema } from './definition';
import { describe } from './describe';
import { formatNamed } from './formats';
import { checkEmbedded } from './metadata';
import { checkRelations, hasRelations, type Skip } from './relations';
import { anything, childSchema, fieldsOf, holdsUnknown, settled } from './structure';
import { type Violation, violation } from './violation';

/** What is worked out once for a schema, since walking is the hot path. */
class SchemaNode {
  readonly check: ValidateFunction;
  readonly hasRelations: boolean;
  /** Its own keywords see a mapping's defaults. */
  readonly seesDefaults: boolean;
  readonly keepsUnknown: boolean;
  readonly isEmbedded: boolean;
  readonly #fields = new Map<string, SchemaNode>();
  #items: SchemaNode | undefined;

  constructor(readonly schema: Schema) {
    this.check = compileNode(schema);
    this.hasRelations = hasRelations(schema);
    this.seesDefaults = (schema.minProperties ?? schema.maxProperties ?? schema.enum) !== undefined;
    this.keepsUnknown = schema['x-kubernetes-preserve-unknown-fields'] === true;
    this.isEmbedded = schema['x-kubernetes-embedded-resource'] === true;
  }

  get items(): SchemaNode {
    return (this.#items ??= nodeOf(this.schema.items ?? (this.keepsUnknown ? anything : noFields)));
  }

  field(name: string): SchemaNode | undefined {
    const known = this.#fields.get(name);
    if (known) return known;
    const schema = childSchema(this.schema, name);
    const node = schema && nodeOf(schema);
    if (node && Object.hasOwn(fieldsOf(this.schema), name)) this.#fields.set(name, node);
    return node;
  }
}

const noFields: Schema = {};
const nodes = new WeakMap<Schema, SchemaNode>();
const nodeOf = (schema: Schema): SchemaNode => cached(nodes, schema, () => new SchemaNode(schema));

const patchDirective = /^\$(?:patch$|retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/;
const aboutAbsence = new Set(['required', 'minProperties', 'minItems']);

/** The server takes a fraction for the integer below it when the two agree in nine digits. */
function asGoRounds(value: Value): Value {
  if (typeof value !== 'number' || Math.abs(value) < 1) return value;
  const whole = Math.trunc(value);
  return Math.abs((value - whole) / (value + whole)) < 1e-9 ? whole : value;
}

/** Takes a value through its schema. Only the parts of the schema that the value uses are compiled. */
export class Walk {
  readonly violations: Violation[] = [];
  private readonly path: (string | number)[] = [];
  private fieldsOnly = false;

  constructor(
    /** What the value lacks may still come from elsewhere. */
    private readonly partial: boolean,
    private readonly skip: Skip,
  ) {}

  get isFull(): boolean {
    return this.violations.length >= limits.objectViolations;
  }

  object(schema: Schema, value: Mapping, dropsStatus: boolean): void {
    const root = nodeOf(schema);
    if (!dropsStatus || value.status === undefined) return this.visit(root, value, false);
    // The server drops such a status before judging it, but after looking for unknown fields.
    const { status } = value;
    const rest = { ...value, status: null };
    this.visit(root, isOpen(value) ? markOpen(rest) : rest, false);
    this.fieldsOnly = true;
    this.fields(root, { status }, root.keepsUnknown);
  }

  /** A list that keeps unknown fields keeps those of its items. */
  private visit(node: SchemaNode, value: Value, inKeepingList: boolean): void {
    if (value instanceof Unknown || this.isFull) return;
    const before = this.violations.length;
    if (typeof value !== 'object' || value === null) this.scalar(node, value);
    else if (isList(value)) this.list(node, value, inKeepingList || node.keepsUnknown);
    else this.mapping(node, value, inKeepingList || node.keepsUnknown);

    // One mistake gives one finding, so relations wait until the parts are right.
    if (node.hasRelations && value !== null && this.violations.length === before && !this.partial && !this.fieldsOnly) {
      this.add(checkRelations(node.schema, settled(node.schema, value), [...this.path], this.skip));
    }
  }

  add(found: readonly Violation[]): void {
    for (const each of found) if (!this.isFull) this.violations.push(each);
  }

  private scalar({ schema, check }: SchemaNode, value: Exclude<Value, object>): void {
    if (this.fieldsOnly) return;
    if (value === null && (schema.nullable ? !schema.enum : schema.default !== undefined)) return;
    const error = check(schema.type === 'integer' ? asGoRounds(value) : value) ? undefined : check.errors?.[0];
    if (error) this.violations.push(describe(schema, value, [...this.path], error));
    else if (typeof value === 'number' && (value >= 2 ** 63 || value < -(2 ** 63))) {
      if (schema.type !== 'integer' && !schema['x-kubernetes-int-or-string']) return;
      this.violations.push(violation('invalid-value', [...this.path], 'must fit in 64 bits'));
    }
  }

  /** Judges a collection's own keywords. False when it is of the wrong type, so that its content says nothing more. */
  private collection({ schema, check }: SchemaNode, value: Value): boolean {
    if (this.fieldsOnly || check(value)) return true;
    for (const error of check.errors ?? []) {
      const { keyword } = error;
      if (aboutAbsence.has(keyword) ? this.partial || isOpen(value) : keyword !== 'type' && holdsUnknown(value))
        continue;
      const found = describe(schema, value, [...this.path], error);
      // The server lets a list through where a string has a format.
      const isLetThrough =
        keyword === 'type' && schema.type === 'string' && isList(value) && formatNamed(schema.format);
      this.violations.push(
        isLetThrough && !schema.enum && !hasRelations(schema) ? { ...found, refused: false } : found,
      );
      if (keyword === 'type') return false;
    }
    return true;
  }

  private list(node: SchemaNode, items: readonly Value[], keepsUnknown: boolean): void {
    if (!this.collection(node, node.seesDefaults ? settled(node.schema, items) : items)) return;
    for (let index = 0; index < items.length; index++) {
      const item = items[index] ?? null;
      if (this.partial && isMapping(item) && !lacks(item, '$patch')) continue;
      this.path.push(index);
      this.visit(node.items, item, keepsUnknown);
      this.path.pop();
    }
  }

  private mapping(node: SchemaNode, value: Mapping, keepsUnknown: boolean): void {
    let needsSettling = node.seesDefaults;
    for (const name in value) if (value[name] === null) needsSettling = true;
    if (!this.collection(node, needsSettling ? settled(node.schema, value) : value)) return;
    this.fields(node, value, keepsUnknown);
    if (node.isEmbedded && !this.fieldsOnly) this.add(checkEmbedded(value, [...this.path], this.partial));
  }

  private fields(node: SchemaNode, value: Mapping, keepsUnknown: boolean): void {
    for (const name in value) {
      if (this.isFull) return;
      const entry = value[name] ?? null;
      // `kubectl apply` drops null fields, known or not.
      if (entry === null || (this.partial && patchDirective.test(name))) continue;
      const field = node.field(name);
      this.path.push(name);
      if (field) this.visit(field, entry, false);
      else if (!keepsUnknown) {
        this.violations.push(violation('unknown-field', [...this.path], 'is not a known field', { inKey: true }));
      }
      this.path.pop();
    }
  }
}
