import { cached } from '../collections';
import { resolveIn } from '../tree/paths';
import { governing } from './environments/governing';
import type { Location } from './environments/location';
import { type Field, firstSet } from './field';
import { assignmentsIn } from './pins/env-file';
import type { Repository } from './repository';
import { textAt } from '../manifests/value';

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
  return cached(
    cached(found, repository, () => new Map<string, readonly KeyValues[]>()),
    name,
    () => {
      const mentions = ({ text }: { text: string }) => text.includes(name);
      const written = repository
        .manifests(['ConfigMap', 'Secret'], mentions)
        .filter(
          ({ manifest }) => textAt(manifest.document.value, 'metadata', 'name') === name || manifest.name === name,
        )
        .sort((a, b) => Number(a.manifest.partial) - Number(b.manifest.partial))
        .map(({ manifest, field, location }) => ({
          location,
          data: new Map(field.at(manifest.kind === 'Secret' ? 'stringData' : 'data').entries),
          files: new Map(),
        }));
      const depth = (directory: string) => repository.overlays.including(directory).length;
      const generated = repository
        .kustomizations(['configMapGenerator', 'secretGenerator'], mentions)
        .sort((a, b) => depth(b.directory) - depth(a.directory))
        .flatMap(({ field, location, directory }) =>
          [...field.at('configMapGenerator').items, ...field.at('secretGenerator').items]
            .filter((generator) => generator.at('name').text === name)
            .map((generator) => ({ location, ...contentOf(generator, directory, repository) })),
        );
      // The object that these patch is often in a remote base, where no build sees it.
      const patched = repository
        .kustomizations(patchFields, mentions)
        .sort((a, b) => depth(b.directory) - depth(a.directory))
        .flatMap(({ field, location, directory }) =>
          patchFields
            .flatMap((key) => field.at(key).items)
            .flatMap((entry) => {
              const path = entry.at('path').text;
              const body = path
                ? repository.layout.read(resolveIn(directory, path))
                : (firstSet(entry.at('patch')) ?? entry).parsed;
              const target = entry.at('target', 'name').text ?? body?.at('metadata', 'name').text;
              return body && target === name ? [{ location, data: dataPatchedBy(body), files: new Map() }] : [];
            }),
        );
      return [...written, ...generated, ...patched];
    },
  );
}

export const configMapsAt = (repository: Repository, name: string, location: Location): readonly KeyValues[] =>
  governing(configMapsNamed(repository, name), location);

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
    return [key.split('/').at(-1) ?? key, resolveIn(directory, path)] as const;
  });
  return { data: new Map([...assignments, ...literals]), files: new Map(files) };
}
