import { resolveIn } from '../../tree/paths';
import type { Document, FieldSite } from '../document';
import type { EntryPoint } from '../manifest';
import { listAt, type Mapping, mappingAt, type Path, textAt, type Value } from '../value';

export const kustomizationFile = /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/;

/** A kustomization file, or the same settings on a Flux Kustomization or an Argo CD Application. */
export interface Kustomization {
  readonly directory: string;
  readonly fields: Mapping;
  /** Files and directories, from the root. */
  readonly resources: readonly string[];
  readonly components: readonly string[];
  /** Files that configure it and are no resources: patches, transformers and the like. */
  readonly inputs: readonly string[];
  /** The patch files that it applies under a `target`. */
  readonly targetedInputs: readonly string[];
  readonly siteOf: (path: Path) => FieldSite;
}

// Not every host: directories are often named after API groups.
export const isRemote = (reference: string): boolean =>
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

function describe(directory: string, fields: Mapping, siteOf: Kustomization['siteOf']): Kustomization {
  const paths = (...names: string[]) =>
    names
      .flatMap((name) => listAt(fields, name))
      .flatMap((entry) => localPath(directory, textAt(entry, 'path') ?? entry) ?? []);
  return {
    directory,
    fields,
    resources: paths('resources', 'bases'),
    components: paths('components'),
    inputs: paths(...inputFields),
    targetedInputs: listAt(fields, 'patches').flatMap(
      (entry) => (mappingAt(entry).target && localPath(directory, textAt(entry, 'path'))) || [],
    ),
    siteOf,
  };
}

export const kustomizationIn = (directory: string, document: Document): Kustomization =>
  describe(directory, mappingAt(document.value), (path) => ({ document, path }));

// Flux spells some of Kustomize's fields its own way.
const fluxSpellings: Readonly<Record<string, Path>> = {
  namespace: ['targetNamespace'],
  commonLabels: ['commonMetadata', 'labels'],
  commonAnnotations: ['commonMetadata', 'annotations'],
};
const overridden = [
  ...Object.keys(fluxSpellings),
  ...['namePrefix', 'nameSuffix', 'components', 'patches', 'patchesStrategicMerge', 'patchesJson6902'],
];

/** What a GitOps tool lays over the directory that it applies, if anything. */
export function overridesOf({ directory, overrides }: EntryPoint): Kustomization | undefined {
  if (!overrides) return undefined;
  const settings = mappingAt(overrides.manifest.value, ...overrides.path);
  const pathOf = (name: string): Path => (name in settings ? undefined : fluxSpellings[name]) ?? [name];
  const entries = overridden.flatMap((name) => {
    const [first = name, second] = pathOf(name);
    const value = second === undefined ? settings[first] : mappingAt(settings, first)[second];
    return value === undefined ? [] : [[name, value] as const];
  });
  if (!entries.length) return undefined;
  return describe(directory, Object.fromEntries(entries), ([name = '', ...rest]) =>
    overrides.manifest.siteOf([...overrides.path, ...pathOf(String(name)), ...rest]),
  );
}
