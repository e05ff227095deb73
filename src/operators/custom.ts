import { isOpen, lacks, type Path, type Value, valueAt } from '../manifests/value';
import type { Behaviour, Conduct, Keys, Output } from '../secrets/behaviour';
import {
  allKeys,
  commonSecretFields,
  fixedKeys,
  keysIn,
  matchesOf,
  namesAt,
  ownName,
  unknownKeys,
} from '../secrets/parts';
import type { DescribedOperator } from './operator';

/** An operator as the config describes it. Fields are named by dotted paths. */
export interface CustomOperator {
  readonly id: string;
  readonly group: string;
  readonly kinds: Readonly<Record<string, CustomKind>>;
}

interface CustomKind {
  readonly clusterScoped?: boolean;
  readonly secret?: CustomSecret;
  readonly secretFields?: readonly string[];
  readonly immutableFields?: readonly string[];
  readonly references?: Readonly<Record<string, string>>;
}

interface CustomSecret {
  readonly name?: string;
  readonly type?: string;
  readonly keys?: string;
  readonly metadata?: string;
  readonly copies?: readonly ('labels' | 'annotations')[];
  readonly ownerReference?: boolean;
  readonly recreates?: boolean;
  readonly existing?: Conduct['existing'];
  readonly deletedWithResource?: boolean;
  readonly deletedWhenRetargeted?: boolean;
}

const object = (description: string, properties: object, required: readonly string[] = []) => ({
  type: 'object',
  description,
  properties,
  required,
  additionalProperties: false,
});
const flag = (description: string) => ({ type: 'boolean', description });
const path = { type: 'string', pattern: '^[\\w/-]+(\\.[\\w/-]+)*$' };
const pattern = { type: 'string', pattern: '^[\\w/-]+(\\.([\\w/-]+|\\*))*$' };
const kindName = { type: 'string', pattern: '^[A-Z][A-Za-z0-9]*$' };

const secretSchema = object('The Secret that it writes, in its own namespace. Leave it out if it writes none.', {
  name: { ...path, description: 'The field that names the Secret. Where that is not set, metadata.name does.' },
  type: { ...path, description: "The field that holds the Secret's type." },
  keys: {
    ...pattern,
    description: "A mapping whose keys are all of the Secret's keys, or the fields that each name one.",
  },
  metadata: { ...path, description: 'The mapping whose labels and annotations are put on the Secret.' },
  copies: {
    type: 'array',
    items: { enum: ['labels', 'annotations'] },
    description: "What it copies from the resource's own metadata to the Secret. Nothing by default.",
  },
  ownerReference: flag('It sets an ownerReference on the Secret. False by default.'),
  recreates: flag('It writes the Secret again after someone deletes it. True by default.'),
  existing: {
    enum: ['replaces', 'merges', 'adopts', 'refuses'],
    description: 'What it does to a Secret of that name that it did not create. It replaces it by default.',
  },
  deletedWithResource: flag('Deleting the resource deletes the Secret. By default, when there is an ownerReference.'),
  deletedWhenRetargeted: flag('Naming another Secret deletes the old one. False by default.'),
});

const kindSchema = object('What a resource of this kind does.', {
  clusterScoped: flag('It has no namespace. False by default.'),
  secret: secretSchema,
  secretFields: { type: 'array', items: pattern, description: 'Fields that hold secret values or ciphertext.' },
  immutableFields: { type: 'array', items: path, description: 'Fields that cannot change once the resource exists.' },
  references: {
    type: 'object',
    propertyNames: pattern,
    additionalProperties: kindName,
    description: "Fields that hold the name of another object, each with its kind: Secret, or one of this operator's.",
  },
});

/** The JSON Schema of `CustomOperator`, which the config's schema includes. */
export const customOperatorSchema = object(
  'An operator that is not built in. Fields are named by dotted paths, where * is any key or list item.',
  {
    id: { type: 'string', pattern: '^[a-z][a-z0-9-]*$', description: 'Its name in messages.' },
    group: { type: 'string', pattern: '^[a-z0-9-]+(\\.[a-z0-9-]+)+$', description: 'The API group of its kinds.' },
    kinds: {
      type: 'object',
      minProperties: 1,
      propertyNames: kindName,
      additionalProperties: kindSchema,
      description: 'Its kinds, by name.',
    },
  },
  ['id', 'group', 'kinds'],
);

const pathOf = (dotted: string): Path => dotted.split('.');

function keysAt(body: Value, field: Path): Keys {
  const wildcard = field.indexOf('*');
  if (wildcard < 0) return lacks(body, ...field) ? unknownKeys : keysIn(valueAt(body, ...field));
  const items = matchesOf(body, field.slice(0, wildcard + 1));
  const names = matchesOf(body, field).map(({ value }) =>
    typeof value === 'string' ? fixedKeys(value) : keysIn(value),
  );
  const isWhole =
    items.length > 0 && names.length >= items.length && !isOpen(valueAt(body, ...field.slice(0, wildcard)));
  return allKeys(...names, ...(isWhole ? [] : [unknownKeys]));
}

function outputOf(secret: CustomSecret): Output {
  const [name, type, keys, metadata] = [secret.name, secret.type, secret.keys, secret.metadata].map((field) =>
    field === undefined ? undefined : pathOf(field),
  );
  return {
    name: (body) => (name && !lacks(body, ...name) ? name : ownName),
    type,
    metadata,
    keys: keys && ((body) => keysAt(body, keys)),
    conduct: {
      existing: secret.existing ?? 'replaces',
      owned: secret.ownerReference,
      recreates: secret.recreates ?? true,
      copiesLabels: secret.copies?.includes('labels'),
      copiesAnnotations: secret.copies?.includes('annotations'),
      deletedWithResource: secret.deletedWithResource ?? secret.ownerReference,
      deletedWhenRetargeted: secret.deletedWhenRetargeted,
    },
  };
}

export function describedOperator({ id, group, kinds }: CustomOperator): DescribedOperator {
  const byKind = <T>(describe: (kind: CustomKind) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(kinds).map(([name, kind]) => [name, describe(kind)]));
  const behaviour: Behaviour = {
    writes: byKind(({ secret }) => (secret ? [outputOf(secret)] : [])),
    secretFields: byKind(({ secretFields = [] }) => [...secretFields.map(pathOf), ...commonSecretFields]),
    immutable: byKind(({ immutableFields = [] }) => immutableFields.map((field) => ({ path: pathOf(field) }))),
    clusterScoped: Object.keys(kinds).filter((kind) => kinds[kind]?.clusterScoped),
    references: (resource) =>
      Object.entries(kinds[resource.kind]?.references ?? {}).flatMap(([field, kind]) =>
        namesAt(resource, pathOf(field), kind),
      ),
  };
  return { id, title: id, kinds: { [group]: Object.keys(kinds) }, sharesGroups: true, behaviour, rules: [] };
}
