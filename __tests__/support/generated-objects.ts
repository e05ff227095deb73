import fc from 'fast-check';

/** Seeded choices. */
export function diceFrom(seed) {
  const rolls = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 200_000 });
  let next = 0;
  const below = (limit) => rolls[next++ % rolls.length] % limit;
  return { below, chance: (percent) => below(100) < percent, pick: (items) => items[below(items.length)] };
}

const text = (more = {}) => ({ type: 'string', ...more });
const integer = (more = {}) => ({ type: 'integer', ...more });
const listOf = (items, more = {}) => ({ type: 'array', items, maxItems: 4, ...more });
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const cel = (...rules) => ({ 'x-kubernetes-validations': rules.map((rule) => (rule.rule ? rule : { rule })) });
const short = text({ maxLength: 20 });
const pair = { a: short, b: short };
const pairs = [{}, { a: 'x' }, { b: 'x' }, { a: '', b: 'x' }, { a: 'x', b: 'x' }, { a: null, b: 'x' }];
const formatted = (format, ...samples) => [text({ format }), samples];

/** Each is a schema, and values at its edges. */
const features = [
  [text({ enum: ['a', 'B'] }), ['a', 'b', 'B', '']],
  [text({ minLength: 2, maxLength: 3 }), ['a', 'ab', '🔑🔑🔑', 'abcd']],
  [text({ pattern: '^\\S+$' }), ['a b', 'a\u00a0b', 'a\vb', 'ab\n']],
  [text({ pattern: '(?i)^[[:alpha:]]+\\z' }), ['Ab', 'a1', 'é', ':']],
  [text({ pattern: 'a.b' }), ['xa\rb', 'a\nb', 'a🔑b']],
  formatted('byte', 'YQ==', '', 'YQ', 'YQ==\n', 'a-b_'),
  formatted('date', '2024-02-29', '2023-02-29', '2024-2-1', '2024-13-01'),
  formatted('date-time', '2024-05-01t10:00:00z', '2024-05-01T24:00:00Z', '2024-05-01T10:00:00.5+99:99', '2024-05-01'),
  formatted('duration', '1h30m', '0', '1 day', '5', 'soon', '3 weeks', '1y'),
  formatted('uuid', '0b0e7c1e-1111-4222-8333-444455556666', '0B0E7C1E111142228333444455556666', '0b0e7c1e'),
  formatted('ipv4', '10.0.0.1', '010.0.0.1', '10.0.0.256', '::1'),
  formatted('ipv6', '::1', '10.0.0.1', 'fe80::1%eth0'),
  formatted('cidr', '10.0.0.0/8', '10.0.0.0/33', '10.0.0.0', '::/0'),
  formatted('uri', 'https://example.com/a b', '/path', 'example.com', 'https://a b/', ''),
  formatted('email', 'a@example.com', 'A <a@example.com>', 'example.com'),
  formatted('hostname', 'example.com', 'a_b', 'a..b', 'localhost'),
  formatted('mac', '00:11:22:33:44:55', '0011.2233.4455', '00:11:22'),
  formatted('no-such-format', 'anything'),
  [integer({ minimum: 1, maximum: 5, exclusiveMaximum: true }), [0, 1, 4, 5, 2.5, '3']],
  [integer({ format: 'int32', multipleOf: 2 }), [2 ** 31, 3, -4, 1e19]],
  [{ type: 'number', minimum: 0, exclusiveMinimum: true, multipleOf: 0.5 }, [0, 0.5, 0.75, 2.5]],
  [{ type: 'boolean' }, [true, 'true', 0]],
  [{ 'x-kubernetes-int-or-string': true, pattern: '^\\d+%$', minimum: 1 }, [0, 1, '5%', '5', 1.5, true]],
  [{ 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, { type: 'string' }] }, [1, 'a', {}, 0.5]],
  [{ 'x-kubernetes-preserve-unknown-fields': true }, [1, { a: [{ b: null }] }, [{ a: 1 }]]],
  [object(pair, { 'x-kubernetes-preserve-unknown-fields': true }), [{ c: { d: 1 } }, { a: 1 }]],
  [listOf(object(pair), { 'x-kubernetes-preserve-unknown-fields': true }), [[{ c: 1 }], [{ a: 1 }]]],
  [{ type: 'object' }, [{}, { a: 1 }, { a: null }]],
  [{ type: 'object', additionalProperties: true }, [{ a: 1 }, { a: { b: 1 } }, { a: [{}] }, { a: [{ b: 1 }] }]],
  [{ type: 'object', additionalProperties: short, minProperties: 1, maxProperties: 1 }, pairs],
  [object({ a: text({ default: 'x' }), b: short }, { required: ['a'], maxProperties: 1 }), pairs],
  [object({ a: text({ nullable: true }), b: short }, { required: ['a'] }), pairs],
  [object(pair, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }), pairs],
  [object(pair, { anyOf: [{ required: ['a'] }, { properties: { b: { enum: ['y'] } } }] }), pairs],
  [object(pair, { allOf: [{ required: ['b'] }, { not: { required: ['a'] } }] }), pairs],
  [listOf(text({ nullable: true }), { minItems: 1 }), [[], [null], ['a', 1], ['a', 'a', 'a', 'a', 'a']]],
  [listOf(text({ default: 'x' })), [[null], ['a', null]]],
  [listOf(short, { 'x-kubernetes-list-type': 'set' }), [['a', 'b'], ['a', 'b', 'a'], ['a', 'A'], [null]]],
  [
    listOf(object(pair, { 'x-kubernetes-map-type': 'atomic' }), { 'x-kubernetes-list-type': 'set' }),
    [
      [
        { a: 'x', b: 'y' },
        { b: 'y', a: 'x' },
      ],
      [{ a: 'x' }, { b: 'x' }],
      [{ a: 'x' }, { a: 'x', b: null }],
    ],
  ],
  [
    listOf(object({ a: short, b: text({ default: 'x' }), c: short }, { required: ['a'] }), {
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['a', 'b'],
    }),
    [
      [{ a: '1' }, { a: '1', b: 'x' }],
      [{ a: '1' }, { a: '1', b: 'y' }],
      [
        { a: '1', c: 'x' },
        { a: '1', c: 'y' },
      ],
    ],
  ],
  [
    object({ spec: object(pair) }, { 'x-kubernetes-embedded-resource': true }),
    [
      {},
      { kind: 'a b' },
      { apiVersion: '' },
      { other: 1 },
      { metadata: { name: 'A_b' } },
      { metadata: { name: 'a/b' } },
      { metadata: { label: {} } },
      { metadata: { labels: { a: '-' } } },
    ].map((fields) => ({ apiVersion: 'v1', kind: 'Pod', ...fields })),
  ],
  [object(pair, cel('has(self.a) != has(self.b)')), pairs],
  [object(pair, cel('self.a == self.b')), pairs],
  [object(pair, cel("self.?a.orValue('x').size() > 0 && (!has(self.b) || self.b in ['x'])")), pairs],
  [object({ a: text({ default: 'x' }), b: short }, cel('!has(self.b) || self.a != self.b')), pairs],
  [object(pair, cel('self == oldSelf')), pairs],
  [object(pair, cel({ rule: 'oldSelf.hasValue() || has(self.a)', optionalOldSelf: true })), pairs],
  [
    object({ namespace: short, 'a-b': short }, cel('has(self.__namespace__) || has(self.a__dash__b)')),
    [{}, { namespace: 'x' }, { 'a-b': 'x' }],
  ],
  [integer(cel('(self + 1) * 2 - (3 - 1) > 4', '10 / (self - 5) != 0')), [1, 3, 5, 6]],
  [{ type: 'number', ...cel('self * 2.0 < 3.0') }, [1, 1.25, 2]],
  [
    { 'x-kubernetes-int-or-string': true, ...cel("type(self) == string ? self == '1%' : self == 1") },
    [1, 2, '1%', '1'],
  ],
  [
    { ...short, ...cel("self.matches('(?i)^[[:alpha:]]+$')", "self.replace('a', 'b').lowerAscii() != 'bb'") },
    ['Ab', 'a:', 'ab'],
  ],
  [{ ...short, ...cel("self.split(',')[1].startsWith('b')") }, ['a,b', 'a,c', 'a']],
  [{ ...short, ...cel("duration(self) >= duration('1m')") }, ['90s', '59s', 'soon']],
  [
    text({ format: 'date-time', ...cel("self > timestamp('2024-01-01T00:00:00Z')") }),
    ['2024-05-01T10:00:00Z', '2023-05-01T10:00:00Z'],
  ],
  [
    listOf(short, cel('self.all(x, self.exists_one(y, x == y))', 'self.isSorted()')),
    [
      ['a', 'b'],
      ['a', 'a'],
      ['b', 'a'],
    ],
  ],
  [listOf(integer(), cel('self.filter(x, x > 1).map(x, x * 2).sum() < 10')), [[], [1, 2], [2, 3]]],
  [
    {
      type: 'object',
      additionalProperties: short,
      maxProperties: 3,
      ...cel("self.all(key, key != 'b' || self[key] == self['a'])"),
    },
    pairs,
  ],
];

const samplesOf = new Map(features);
const strays = [null, '', 'x', 0, true, [], {}, [null], ['x'], { stray: 1 }, { stray: null }];

/** CRDs that between them have every feature: bare, in a list, or in a map. */
export function generatedCrds(dice, group, perKind = 4) {
  const shuffled = features.map(([schema]) => [dice.below(1e6), schema]).sort(([a], [b]) => a - b);
  return Array.from({ length: Math.ceil(features.length / perKind) }, (_, index) => {
    const fields = shuffled.slice(index * perKind, (index + 1) * perKind).map(([, schema], place) => {
      const wrapped = [
        schema,
        schema,
        listOf(schema),
        { type: 'object', additionalProperties: schema, maxProperties: 2 },
      ];
      const isTransition = JSON.stringify(schema).includes('oldSelf');
      return [`field${place}`, isTransition ? schema : dice.pick(wrapped)];
    });
    const status = object({ count: integer() }, { required: ['count'] });
    const version = {
      name: 'v1',
      served: true,
      storage: true,
      subresources: index % 2 ? { status: {} } : undefined,
      schema: { openAPIV3Schema: object({ spec: object(Object.fromEntries(fields)), status }) },
    };
    return {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `kind${index}s.${group}` },
      spec: {
        group,
        scope: 'Namespaced',
        names: { kind: `Kind${index}`, plural: `kind${index}s` },
        versions: [version],
      },
    };
  });
}

/** Bodies for a generated CRD. Each tries one value, so that no mistake hides behind another. */
export function bodiesFor(dice, crd) {
  const { spec } = crd.spec.versions[0].schema.openAPIV3Schema.properties;
  const specs = Object.entries(spec.properties).flatMap(([name, schema]) => {
    const inner = samplesOf.has(schema) ? schema : (schema.items ?? schema.additionalProperties);
    const wrap = (value) => (inner === schema ? value : schema.items ? [value] : { key: value });
    return [...samplesOf.get(inner), dice.pick(strays), dice.pick(strays)].map((value) => ({
      spec: { [name]: wrap(value) },
    }));
  });
  return [...specs, { status: dice.pick([{}, { count: 'x' }, { stray: 1 }, { count: 1 }]) }];
}

const scalars = [
  ...'y No yEs ~ 010 089 0x1F 0xZ 1e3 1e999 1_0 .5 .inf 12:30 2024-05-01 = << YQ== YQ e30='.split(' '),
  ...`"YQ==" !a#b &a *a #x @x [1] {a} "\\/" "\\'" "x"#c 'it''s' '{}'`.split(' '),
  '',
  '"a b"',
  '!x YQ==',
  '!!str 1',
  '!!int x',
  '&a.b x',
  '"x\ny"',
  'x: y',
  '|\n    YQ\n    ==',
  '>\n    YQ\n    ==',
  '\tx',
];
const keys = [
  'a',
  'a',
  'a',
  '.dockercfg',
  'tls.crt',
  'username',
  'y',
  '1.50',
  '1e6',
  '~',
  '..a',
  'a/b',
  '"a b"',
  '__proto__',
];
const types = ['Opaque', 'kubernetes.io/basic-auth', 'kubernetes.io/dockercfg', 'kubernetes.io/tls'];
const inMetadata = ['labels', 'labels', 'annotations', 'label'];

/** A Secret as text, with the scalars and keys on which YAML dialects differ. */
export function generatedSecret(dice, name) {
  const entry = () => `${dice.pick(keys)}: ${dice.pick(scalars)}`;
  const map = dice.pick(['data', 'stringData', 'stringData']);
  const body = dice.pick([
    () => `${map}:\n  ${entry()}\n`,
    () => `${map}:\n  ${entry()}\n  ${entry()}\n`,
    () => `${map}: {\n  ${entry()}\n}\n`,
    () => `${map}:\n  <<: {a: 1}\n  ${entry()}\n`,
    () => `type: ${dice.pick(types)}\n${map}:\n  ${entry()}\n`,
    () => `  ${dice.pick(inMetadata)}:\n    ${entry()}\n`,
  ])();
  const whole = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n${body}`;
  return dice.chance(20) ? `\uFEFF${whole.replaceAll('\n', '\r\n')}` : whole;
}
