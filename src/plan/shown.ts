// The parts of the graph as they may be printed. No value gets past here: only fields that hold a name are read.
import type { Deployed } from '../deploy/deployed';
import type { Target } from '../deploy/target';
import type { Place } from '../findings/finding';
import { placeOf, type ShowPath } from '../findings/locate';
import type { Document, Site } from '../manifests/document';
import { shownKey } from '../manifests/field-names';
import type { Value } from '../manifests/value';
import type { Origin } from '../secrets/keys';
import type { GraphNode } from '../secrets/node';
import { ownName, readable } from '../secrets/parts';
import { uniqueBy } from '../util/collections';
import { filledName } from './fillings';
import type { KeySource, SecretWriter, WrittenSecret } from './shapes';

export const distinct = <T>(items: readonly T[]): T[] =>
  items.length < 2 ? [...items] : uniqueBy(items, (item) => JSON.stringify(item));

export const keyName = (key: string): string => shownKey(key).slice(1, -1);

/** One line of text in a field that holds a name. An expression may hold a value, and so may an address with a login. */
export function nameIn(value: Value | undefined): string | null {
  const text = typeof value === 'number' ? String(value) : readable(value);
  return text && text.length <= 256 && !/[\n`]|:\/\/[^/]*@/.test(text) ? text : null;
}

export const environmentOf = ({ environment }: Target): string | null => environment.name ?? null;

export function lineOf(site: Site, show: ShowPath): Place {
  const { file, line } = placeOf(site, show);
  return { file, line };
}

/** "Deployment `web`". */
export const titleOf = ({ kind, name }: { kind: string; name: string | null | undefined }): string =>
  `${kind || 'a file of chart values'}${name ? ` \`${name}\`` : ''}`;

/** Its first line that is not a comment. Finding that by a path would parse the document again. */
function startOf(document: Document): Site {
  const { yaml, file } = document;
  if (!yaml || yaml.prefix.length) return { document, path: yaml ? [] : ownName };
  return { file, offset: yaml.offset + Math.max(0, yaml.text.search(/^[ \t]*[^\s#%-]/m)) };
}

const writerOf = (object: Deployed, show: ShowPath): SecretWriter => ({
  kind: object.kind,
  name: nameIn(object.name),
  ...lineOf(startOf(object.document), show),
});

export const shownSecret = ({ target, namespace, writers, type }: GraphNode, show: ShowPath): WrittenSecret => ({
  environment: environmentOf(target),
  namespace: nameIn(namespace),
  name: nameIn(writers[0]?.name ?? filledName(writers[0]?.writtenName, target)),
  directory: show(target.directory) || '.',
  type: nameIn(type),
  writers: distinct(writers.map(({ resource }) => writerOf(resource, show))),
});

/** Tells a field that is only known at deploy time from one that is not set. */
const partIn = (value: Value | undefined): string | null =>
  value == null ? null : value === '' ? value : (nameIn(value) ?? '…');

export const sourcesOf = (origins: readonly Origin[]): KeySource[] =>
  distinct(
    origins.map(({ type, through, service, key, property, version, takes }) => ({
      type,
      store: partIn(service ?? through?.name),
      kind: (!service && through && nameIn(through.kind)) || null,
      key: partIn(key),
      property: partIn(property),
      version: partIn(version),
      takes: takes ?? null,
    })),
  );
