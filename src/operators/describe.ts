import { isOpen, lacks, type Path, Unknown, type Value, valueAt } from '../manifests/value';
import type { Behaviour, Conduct, Output } from '../secrets/behaviour';
import type { Keys } from '../secrets/keys';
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
import type { Certainty } from '../util/certainty';
import type { DescribedKind, CustomOperator, CustomSecret } from './custom';
import type { DescribedOperator } from './operator';

/** For `secretFields` when nothing says which fields hold values, so that none is ever shown. */
export const everyField = ['spec', 'data', 'stringData'];

/** A dot after a backslash is part of the key. */
const pathOf = (dotted: string): Path => dotted.split(/(?<!\\)\./).map((key) => key.replaceAll('\\.', '.'));

/** `FIELD` holds when the field is set and not false, and `FIELD=VALUE` when it has that value. */
function holds(condition: boolean | string | undefined, body: Value): Certainty {
  if (typeof condition !== 'string') return condition ? 'always' : 'never';
  const [, field = '', wanted] = /^([^=]*)(?:=(.*))?$/s.exec(condition) ?? [];
  const path = pathOf(field);
  if (lacks(body, ...path)) return 'never';
  const value = valueAt(body, ...path);
  if (value === undefined || value instanceof Unknown) return 'sometimes';
  return (wanted === undefined ? value : typeof value !== 'object' && String(value) === wanted) ? 'always' : 'never';
}

function keysAt(body: Value, field: Path): Keys {
  const wildcard = field.indexOf('*');
  if (wildcard < 0) return keysIn(valueAt(body, ...field) ?? new Unknown('variable', ''));
  const items = matchesOf(body, field.slice(0, wildcard + 1));
  const names = matchesOf(body, field).map(({ value }) =>
    typeof value === 'string' ? fixedKeys(value) : keysIn(value),
  );
  const isWhole =
    items.length > 0 && names.length >= items.length && !isOpen(valueAt(body, ...field.slice(0, wildcard)));
  return allKeys(...names, ...(isWhole ? [] : [unknownKeys]));
}

function keysOf({ keys = [], fixedKeys: fixed, moreKeys }: CustomSecret): Output['keys'] {
  const fields = [keys].flat().map(pathOf);
  if (!fields.length && !fixed) return undefined;
  const upToWildcard = (field: Path) => (field.includes('*') ? field.slice(0, field.indexOf('*')) : field);
  return (body) => {
    const parts = fields.filter((field) => !lacks(body, ...upToWildcard(field))).map((field) => keysAt(body, field));
    if (fixed) parts.push(fixedKeys(...fixed));
    return allKeys(...parts, ...(parts.length && holds(moreKeys, body) === 'never' ? [] : [unknownKeys]));
  };
}

/** `name` is a field, or text with fields in braces. */
function nameOf(name: string | undefined): Pick<Output, 'name' | 'derivedName'> {
  const pieces = name?.split(/[{}]/) ?? [];
  if (pieces.length < 2) {
    const field = name === undefined ? ownName : pathOf(name);
    return { name: (body) => (lacks(body, ...field) ? ownName : field) };
  }
  return {
    name: pathOf(pieces.at(-2) ?? ''),
    derivedName(_, body) {
      const parts = pieces.map((piece, index) => (index % 2 ? valueAt(body, ...pathOf(piece)) : piece));
      const text = parts.map((part) =>
        part instanceof Unknown ? part.text : typeof part === 'string' ? part : '{{}}',
      );
      const unknown = parts.find((part) => typeof part !== 'string');
      if (parts.every((part) => typeof part === 'string')) return text.join('');
      return new Unknown(unknown instanceof Unknown ? unknown.source : 'variable', text.join(''));
    },
  };
}

function conductOf(secret: CustomSecret, body: Value): Conduct | undefined {
  const [wanted, barred] = [holds(secret.if ?? true, body), holds(secret.unless, body)];
  if (wanted === 'never' || barred === 'always') return undefined;
  const owned = holds(secret.ownerReference, body);
  return {
    existing: secret.existing ?? 'replaces',
    owned: owned !== 'never',
    recreates: secret.recreates ?? true,
    copiesLabels: secret.copies?.includes('labels'),
    copiesAnnotations: secret.copies?.includes('annotations'),
    deletedWithResource: secret.deletedWithResource ?? owned !== 'never',
    deletedWhenRetargeted: secret.deletedWhenRetargeted,
    undecided: [wanted, barred, owned].includes('sometimes'),
  };
}

export function outputOf(secret: CustomSecret): Output {
  const [each, namespace, type, metadata] = [secret.each, secret.namespace, secret.type, secret.metadata].map(
    (field) => (field === undefined ? undefined : pathOf(field)),
  );
  return {
    ...nameOf(secret.name),
    each: each && ((resource) => matchesOf(resource, each).map(({ path }) => path)),
    namespace: namespace && ((body) => valueAt(body, ...namespace)),
    namespaces: secret.everyNamespace ? () => [undefined] : undefined,
    type,
    defaultType: secret.defaultType,
    metadata,
    keys: keysOf(secret),
    conduct: (body) => conductOf(secret, body),
  };
}

export function describedOperator({ id, group, kinds }: CustomOperator): DescribedOperator {
  const byKind = <T>(describe: (kind: DescribedKind) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(kinds).map(([name, kind]) => [name, describe(kind)]));
  const namesWhere = (test: (kind: DescribedKind) => boolean | undefined) =>
    Object.entries(kinds).flatMap(([name, kind]) => (test(kind) ? name : []));
  const behaviour: Behaviour = {
    writes: byKind(({ secret = [] }) => [secret].flat().map(outputOf)),
    secretFields: byKind(({ secretFields = [] }) => [...secretFields.map(pathOf), ...commonSecretFields]),
    immutable: byKind(({ immutableFields = [] }) => immutableFields.map((field) => ({ path: pathOf(field) }))),
    clusterScoped: namesWhere(({ clusterScoped }) => clusterScoped),
    references: (resource) =>
      Object.entries(kinds[resource.kind]?.references ?? {}).flatMap(([field, kind]) =>
        namesAt(resource, pathOf(field), kind),
      ),
  };
  const secretKinds = namesWhere(({ incidental }) => !incidental);
  return {
    id,
    title: id,
    kinds: secretKinds.length ? { [group]: secretKinds } : {},
    incidentalKinds: namesWhere(({ incidental }) => incidental).map((kind) => ({ group, kind, isNamed: true })),
    sharesGroups: true,
    behaviour,
    rules: [],
  };
}
