import type { Operator } from '../catalog/operator';
import type { FieldSite } from '../manifests/document';
import { mappingAt, textAt, type Value } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { Origin } from '../secrets/keys';
import { type Writer, writersOf } from '../secrets/writer';
import type { NotChecked } from '../tree/not-checked';
import { type NoAnswer, noAnswer, type RemoteSecret, type Status } from './remote-secret';

export type FetchPart = 'key' | 'property' | 'version';

/** One thing that a resource asks of a store. */
export interface StoreFetch {
  /** The name of the store object, if the operator has those. */
  readonly store?: string;
  readonly secret: RemoteSecret | NoAnswer;
  readonly property?: Value;
  readonly siteOf: (part: FetchPart) => FieldSite;
  /** The operator leaves out what the store lacks, and does not fail. */
  readonly isOptional?: boolean;
  /** It goes through one of several stores that differ, and may not be this one. */
  readonly isDoubt?: boolean;
  /** Where it stands among the keys of a Secret. */
  readonly source?: { readonly writer: Writer; readonly origin: Origin };
}

export interface WithFetches extends Operator {
  /** What `--store` asks about. */
  fetches?(resource: Resource): readonly StoreFetch[];
}

export const fetchesOf = (resource: Resource): readonly StoreFetch[] =>
  (resource.operator as WithFetches).fetches?.(resource) ?? [];

export const unsupported = noAnswer('only Vault, OpenBao, AWS and Google Secret Manager can be asked');

type Texts<T> = { [K in keyof T]: string | undefined };

/** The secret that `make` builds from these fields as text, unless one of them is only known at deploy time. */
export function fromTexts<T extends { key: Value | undefined } & Record<string, Value | undefined>>(
  fields: T,
  make: (texts: Texts<T> & { key: string }) => RemoteSecret | NoAnswer,
): RemoteSecret | NoAnswer {
  const entries = Object.entries(fields).filter(([, value]) => value != null && value !== '');
  if (!fields.key || entries.some(([, value]) => typeof value === 'object'))
    return noAnswer('a part of the request is only known at deploy time');
  return make(
    Object.fromEntries(entries.map(([name, value]) => [name, textAt(value) ?? JSON.stringify(value)])) as Texts<T> & {
      key: string;
    },
  );
}

/** The fetches of an operator whose keys name their origins. A search names no key that could be missing. */
export const fetchesByOrigin =
  (describe: (origin: Origin, writer: Writer) => readonly Partial<StoreFetch>[]) =>
  (resource: Resource): StoreFetch[] =>
    writersOf(resource).flatMap((writer) =>
      writer.origins
        .filter(({ type, takes }) => type === 'store' && takes !== 'search')
        .flatMap((origin) =>
          describe(origin, writer).map((fetch) => ({
            secret: unsupported,
            property: origin.property,
            siteOf: (part) => siteOfPart(writer, origin, part),
            source: { writer, origin },
            ...fetch,
          })),
        ),
    );

/** The field of a request that holds a value, or else the request. */
function siteOfPart(writer: Writer, origin: Origin, part: FetchPart): FieldSite {
  const request = mappingAt(writer.body, ...origin.path);
  const fields = Object.keys(request).filter((field) => request[field] === origin[part]);
  // A key and its property may be spelt alike.
  const field = fields.find((each) => each.startsWith(part)) ?? fields[0];
  return writer.resource.siteOf([...writer.pathOf(origin.path), ...(field ? [field] : [])]);
}

/** A fetch that its store gave an answer for. */
export interface Answered extends StoreFetch {
  readonly resource: Resource;
  readonly secret: RemoteSecret;
  readonly status: Status;
}

/** What the stores said about one revision. */
export interface StoreAnswers {
  readonly byResource: ReadonlyMap<Resource, readonly Answered[]>;
  readonly notChecked: readonly NotChecked[];
}
