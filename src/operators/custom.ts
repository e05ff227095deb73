import type { Conduct } from '../secrets/behaviour';

/** An operator as the config describes it. Fields are named by dotted paths. */
export interface CustomOperator {
  readonly id: string;
  readonly group: string;
  readonly kinds: Readonly<Record<string, DescribedKind>>;
}

export interface DescribedKind {
  readonly clusterScoped?: boolean;
  readonly incidental?: boolean;
  readonly secret?: CustomSecret | readonly CustomSecret[];
  readonly secretFields?: readonly string[];
  readonly immutableFields?: readonly string[];
  readonly references?: Readonly<Record<string, string>>;
}

export interface CustomSecret {
  readonly each?: string;
  readonly if?: string;
  readonly unless?: string;
  readonly name?: string;
  readonly namespace?: string;
  readonly everyNamespace?: boolean;
  readonly type?: string;
  readonly defaultType?: string;
  readonly keys?: string | readonly string[];
  readonly fixedKeys?: readonly string[];
  readonly moreKeys?: boolean | string;
  readonly metadata?: string;
  readonly copies?: readonly ('labels' | 'annotations')[];
  readonly ownerReference?: boolean | string;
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
const condition = { type: 'string', pattern: '^[\\w/-]+(\\.[\\w/-]+)*(=.+)?$' };
const flagOrCondition = (description: string) => ({ ...condition, type: ['boolean', 'string'], description });
const kindName = { type: 'string', pattern: '^[A-Z][A-Za-z0-9]*$' };

const secretSchema = object('The Secret that it writes, or a list of them. Leave it out if it writes none.', {
  each: { ...pattern, description: 'The parts of the resource that each describe a Secret. Other fields start there.' },
  if: {
    ...condition,
    description: 'It writes the Secret only if this field is set, or as FIELD=VALUE has that value.',
  },
  unless: { ...condition, description: 'The opposite of if.' },
  name: {
    type: 'string',
    pattern: `${path.pattern}|^[a-z0-9.-]*(\\{[\\w./-]+\\}[a-z0-9.-]*)+$`,
    description:
      'The field that names the Secret, or a name with fields in braces. Where the field is not set, metadata.name does.',
  },
  namespace: {
    ...path,
    description: "The field that names its namespace. Where that is not set, it is the resource's.",
  },
  everyNamespace: flag('It may be written to any namespace. False by default.'),
  type: { ...path, description: "The field that holds the Secret's type." },
  defaultType: { type: 'string', description: 'Its type where no field gives one. Opaque by default.' },
  keys: {
    ...pattern,
    type: ['string', 'array'],
    items: pattern,
    description: "A mapping whose keys are the Secret's keys, the fields that each name one, or a list of those.",
  },
  fixedKeys: { type: 'array', items: { type: 'string' }, description: 'Keys that it always has.' },
  moreKeys: flagOrCondition('It may have other keys too: always, or under a condition. False by default.'),
  metadata: { ...path, description: 'The mapping whose labels and annotations are put on the Secret.' },
  copies: {
    type: 'array',
    items: { enum: ['labels', 'annotations'] },
    description: "What it copies from the resource's own metadata to the Secret. Nothing by default.",
  },
  ownerReference: flagOrCondition('It sets an ownerReference: always, or under a condition. False by default.'),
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
  incidental: flag('It is no secret resource, so only the Secrets that it writes count. False by default.'),
  secret: { ...secretSchema, type: ['object', 'array'], items: secretSchema },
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

export { describedOperator } from './describe';
