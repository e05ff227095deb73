import { type Field, firstSet } from '../manifests/field';
import { textAt } from '../manifests/value';
import { nameOf, resolveIn } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { cached } from '../util/collections';
import { closest } from './environments/closest';
import type { Location } from './environments/location';
import { assignmentsIn } from './installs/env-file';
import type { Repository } from './repository';

/** A ConfigMap or Secret, written out or made by a Kustomize generator. */
interface KeyValues {
  readonly location: Location;
  readonly data: ReadonlyMap<string, Field>;
  /** Keys that a generator fills from a file, with the file's path. */
  readonly files: ReadonlyMap<string, string | undefined>;
}

const patchFields = ['patchesStrategicMerge', 'patches', 'patchesJson6902'];

const found = new WeakMap<Repository, Map<string, readonly KeyValues[]>>();

/** Those of this name anywhere in the repository. Of those applied together, one that overrides another comes later. */
export function configMapsNamed(repository: Repository, name: string): readonly KeyValues[] {
  const byName = cached(found, repository, () => new Map<string, readonly KeyValues[]>());
  return cached(byName, name, () => [writtenOut, generated, patched].flatMap((find) => find(repository, name)));
}

const mentions = (name: string) => (file: SourceFile) => file.text.includes(name);

const writtenOut = (repository: Repository, name: string): KeyValues[] =>
  repository
    .manifests(['ConfigMap', 'Secret'], mentions(name))
    .filter(({ manifest }) => textAt(manifest.document.value, 'metadata', 'name') === name || manifest.name === name)
    .sort((a, b) => Number(a.manifest.partial) - Number(b.manifest.partial))
    .map(({ manifest, field, location }) => ({
      location,
      data: new Map(field.at(manifest.kind === 'Secret' ? 'stringData' : 'data').entries),
      files: new Map(),
    }));

/** The entries of some list fields in the kustomizations that mention `name`, innermost first. */
const entriesIn = (repository: Repository, fields: readonly string[], name: string) =>
  repository
    .innermostFirst(repository.kustomizations(fields, mentions(name)))
    .flatMap(({ field, location, directory }) =>
      fields.flatMap((key) => field.at(key).items).map((entry) => ({ entry, location, directory })),
    );

const generated = (repository: Repository, name: string): KeyValues[] =>
  entriesIn(repository, ['configMapGenerator', 'secretGenerator'], name)
    .filter(({ entry }) => entry.at('name').text === name)
    .map(({ entry, location, directory }) => ({ location, ...contentOf(entry, directory, repository) }));

/** The object that these patch is often in a remote Kustomize base, where no build sees it. */
const patched = (repository: Repository, name: string): KeyValues[] =>
  entriesIn(repository, patchFields, name).flatMap(({ entry, location, directory }) => {
    const path = entry.at('path').text;
    const body = path
      ? repository.layout.read(resolveIn(directory, path))
      : (firstSet(entry.at('patch')) ?? entry).parsed;
    const target = entry.at('target', 'name').text ?? body?.at('metadata', 'name').text;
    return body && target === name ? [{ location, data: dataPatchedBy(body), files: new Map() }] : [];
  });

export const configMapsAt = (repository: Repository, name: string, location: Location): readonly KeyValues[] =>
  closest(configMapsNamed(repository, name), location);

function dataPatchedBy(patch: Field): Map<string, Field> {
  const operations = patch.items.flatMap((operation): [string, Field][] => {
    const [, parent, key] = operation.at('path').text?.split('/') ?? [];
    if (parent !== 'data') return [];
    return key ? [[key, operation.at('value')]] : operation.at('value').entries;
  });
  return new Map([...patch.at('data').entries, ...operations]);
}

function contentOf(generator: Field, directory: string, { sources }: Repository): Omit<KeyValues, 'location'> {
  const literals = generator.at('literals').items.map((literal) => {
    const [key = '', ...rest] = (literal.text ?? '').split('=');
    return [key, literal.as(rest.join('=').replace(/^(["'])(.*)\1$/s, '$2'))] as const;
  });
  const assignments = generator.at('envs').texts.flatMap((path) => {
    const file = sources.file(resolveIn(directory, path) ?? '');
    return file ? [...assignmentsIn(file)] : [];
  });
  const files = generator.at('files').texts.map((entry) => {
    const [key = '', path = key] = entry.split('=');
    return [nameOf(key), resolveIn(directory, path)] as const;
  });
  return { data: new Map([...assignments, ...literals]), files: new Map(files) };
}
