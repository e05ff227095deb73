import { cached } from '../../util/collections';
import { resolveIn } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import type { Document, FieldSite } from '../document';
import type { EntryPoint } from '../manifest';
import { isList, isMapping, listAt, type Mapping, mappingAt, type Path, type Value } from '../value';

export const kustomizationFile = /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/;

/** A kustomization file, or the same settings on a Flux Kustomization or an Argo CD Application. */
export interface Kustomization {
  readonly directory: string;
  /** Where it is written. */
  readonly file: SourceFile;
  readonly fields: Mapping;
  /** Files and directories, from the root. */
  readonly resources: readonly string[];
  readonly components: readonly string[];
  /** Files that configure it, as opposed to its resources: patches, transformers and the like. */
  readonly inputs: readonly string[];
  /** The patch files that it applies under a `target`. */
  readonly targetedInputs: readonly string[];
  readonly siteOf: (path: Path) => FieldSite;
}

// Not every host: directories are often named after API groups.
const isRemote = (reference: string): boolean =>
  /^(?:[\w+]+:\/\/|git[@:]|(?:github\.com|gitlab\.com|bitbucket\.org)\/)/.test(reference);

const isInline = (reference: string): boolean => /[\n{]|: /.test(reference);

/** The path of a local file or directory that a kustomization names. */
export const localPath = (directory: string, reference: Value | undefined): string | undefined =>
  typeof reference === 'string' && !isRemote(reference) && !isInline(reference)
    ? resolveIn(directory, reference)
    : undefined;

const inputFields = [
  'patches',
  'patchesStrategicMerge',
  'patchesJson6902',
  'transformers',
  'generators',
  'replacements',
];

function pathsIn(directory: string, fields: Mapping, names: readonly string[]): string[] {
  const paths: string[] = [];
  for (const name of names) {
    const entries = fields[name];
    if (!isList(entries)) continue;
    for (const entry of entries) {
      const path = localPath(directory, isMapping(entry) ? entry.path : entry);
      if (path !== undefined) paths.push(path);
    }
  }
  return paths;
}

const describe = (
  directory: string,
  file: SourceFile,
  fields: Mapping,
  siteOf: Kustomization['siteOf'],
): Kustomization => ({
  directory,
  file,
  fields,
  resources: pathsIn(directory, fields, ['resources', 'bases']),
  components: pathsIn(directory, fields, ['components']),
  inputs: pathsIn(directory, fields, inputFields),
  targetedInputs: listAt(fields.patches).flatMap(
    (entry) => (isMapping(entry) && entry.target && localPath(directory, entry.path)) || [],
  ),
  siteOf,
});

export const kustomizationIn = (directory: string, document: Document): Kustomization =>
  describe(directory, document.file, mappingAt(document.value), (path) => ({ document, path }));

// Flux spells some of Kustomize's fields its own way.
const fluxSpellings: Readonly<Record<string, Path>> = {
  namespace: ['targetNamespace'],
  commonLabels: ['commonMetadata', 'labels'],
  commonAnnotations: ['commonMetadata', 'annotations'],
};
const overridden = [
  ...Object.keys(fluxSpellings),
  'namePrefix',
  'nameSuffix',
  'components',
  'patches',
  'patchesStrategicMerge',
  'patchesJson6902',
];

const overriding = new WeakMap<EntryPoint, Kustomization | null>();

/** What a GitOps tool lays over the directory that it applies, if anything. */
export const overridesOf = (entryPoint: EntryPoint): Kustomization | undefined =>
  entryPoint.overrides && (cached(overriding, entryPoint, describeOverrides) ?? undefined);

function describeOverrides({ directory, overrides }: EntryPoint): Kustomization | null {
  if (!overrides) return null;
  const settings = mappingAt(overrides.manifest.value, ...overrides.path);
  const pathOf = (name: string): Path => (name in settings ? undefined : fluxSpellings[name]) ?? [name];
  const entries = overridden.flatMap((name) => {
    const [first = name, second] = pathOf(name);
    const value = second === undefined ? settings[first] : mappingAt(settings, first)[second];
    return value === undefined ? [] : [[name, value] as const];
  });
  if (!entries.length) return null;
  return describe(directory, overrides.manifest.document.file, Object.fromEntries(entries), ([name = '', ...rest]) =>
    overrides.manifest.siteOf([...overrides.path, ...pathOf(String(name)), ...rest]),
  );
}
