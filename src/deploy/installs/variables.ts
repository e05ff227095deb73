import type { Field } from '../../manifests/field';
import type { SourceFile } from '../../tree/source-file';
import { cached, uniqueBy } from '../../util/collections';
import { configMapsAt } from '../config-maps';
import { closest } from '../environments/closest';
import { type Location, narrowedBy } from '../environments/location';
import { isRetired, sideFolderOf } from '../environments/side-folders';
import type { Placed, Repository } from '../repository';
import { assignmentsIn, envFile } from './env-file';

// `${NAME}` with or without a default, `$NAME`, make's `$(NAME)`, and helmfile's `env` functions.
const variable =
  /\$\{(\w+)(?::?[=-]([^}]*))?\}|\$\(?([A-Za-z_]\w*)\)?|\{\{-?\s*(?:requiredEnv|env)\s+"(\w+)"(?:\s*\|\s*default\s+"([^"]*)")?\s*-?\}\}/;

const mostNested = 4;

/**
 * A field with its variables filled in, once for each environment that defines them differently. The result is written
 * where the variable is defined. A field whose variables are defined nowhere comes back as it is.
 */
export function withVariables(placed: Placed, repository: Repository, depth = 0): Placed[] {
  const { field, location } = placed;
  const text = field.spelling ?? '';
  const match = depth < mostNested && variable.exec(text);
  if (!match) return [placed];
  const name = match[1] ?? match[3] ?? match[4] ?? '';
  const fallback = match[2] ?? match[5];
  const { definitions, isComplete } = fromFlux(name, location, repository) ?? fromEnvFiles(name, location, repository);
  const found =
    definitions.length || !isComplete || fallback === undefined
      ? definitions
      : [{ field: field.as(fallback), location }];
  if (!found.length) return [placed];
  return found.flatMap((each) => {
    const { spelling } = each.field;
    if (spelling === undefined) return [placed];
    const filled = each.field.as(text.replace(match[0], () => spelling));
    return withVariables({ field: filled, location: each.location }, repository, depth + 1);
  });
}

interface VariableDefinitions {
  readonly definitions: readonly Placed[];
  /** Nothing outside the repository could define it, so its default holds. */
  readonly isComplete: boolean;
}

/** The nearest Flux Kustomization that substitutes decides: its own values, then its last source that has the name. */
function fromFlux(name: string, location: Location, repository: Repository): VariableDefinitions | undefined {
  const postBuild = location.route.map(({ spec }) => spec.at('postBuild')).find((each) => each.isSet);
  if (!postBuild) return undefined;
  const inline = postBuild.at('substitute', name);
  if (inline.isSet) return { definitions: [{ field: inline, location }], isComplete: true };
  let isComplete = true;
  for (const source of postBuild.at('substituteFrom').items.toReversed()) {
    const candidates = configMapsAt(repository, source.at('name').text ?? '', location);
    isComplete &&= candidates.length > 0;
    const definitions = uniqueBy(
      candidates.filter(({ data }) => data.has(name)).toReversed(),
      (each) => each.location.unit,
    );
    if (!definitions.length) continue;
    const placed = definitions.map((each) => ({ field: each.data.get(name) ?? inline, file: each.location.directory }));
    return { definitions: apart(placed, location), isComplete };
  }
  return { definitions: [], isComplete };
}

const envFiles = new WeakMap<Repository, readonly SourceFile[]>();

function fromEnvFiles(name: string, location: Location, repository: Repository): VariableDefinitions {
  const files = cached(envFiles, repository, () =>
    repository.sources.filesAt(envFile).filter(({ path }) => !isRetired(path)),
  );
  const candidates = files.flatMap((file) => {
    const field = file.text.includes(name) ? assignmentsIn(file).get(name) : undefined;
    const { path } = file;
    return field?.isSet
      ? [{ field, file: path, location: narrowedBy(repository.locationOf(path), path), confinedTo: sideFolderOf(path) }]
      : [];
  });
  return { definitions: apart(closest(candidates, location), location), isComplete: true };
}

/** Rival definitions each stand for the environment that their file is named after. */
const apart = (definitions: readonly { field: Field; file: string }[], location: Location): Placed[] =>
  definitions.map(({ field, file }) => ({
    field,
    location: definitions.length > 1 ? narrowedBy(location, file) : location,
  }));
