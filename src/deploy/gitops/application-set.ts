import { groupBy, lazy } from '../../util/collections';
import { limits } from '../../util/limits';
import { isList, isMapping, listAt, Unknown, valueAt } from '../../manifests/value';
import { directoryOf, nameOf } from '../../tree/paths';
import type { Field } from '../../manifests/field';
import type { Layout } from './layout';
import { fillIn, layered, noParameters, type Parameters, parametersIn } from './parameters';

export interface Generated {
  /** The template, filled in for each Application that the repository shows the ApplicationSet to generate. */
  readonly applications: readonly Field[];
  /** A generator gave more than the limit, and the rest were left out. */
  readonly isCut: boolean;
}

export function generatedBy(spec: Field, layout: Layout): Generated {
  const template = withoutPatched(spec.at('template'), spec.at('templatePatch').spelling ?? '');
  const generators = spec.at('generators').items;
  const run = new Generators(layout);
  const applications: Field[] = [];
  for (const known of generators.length ? generators.flatMap((each) => run.generate(each)) : [noParameters]) {
    const application = fillIn(template, known);
    const guesses = guessesFor(application, layout);
    if (!guesses.length) applications.push(application);
    for (const guess of guesses) applications.push(fillIn(template, layered(guess, known)));
  }
  return { applications, isCut: run.isCut };
}

/** A `templatePatch` is a program, so a sync policy that it mentions is not known. */
function withoutPatched(template: Field, patch: string): Field {
  const spec = template.at('spec').value;
  if (!patch.includes('syncPolicy') || !isMapping(template.value) || !isMapping(spec)) return template;
  return template.withValue({ ...template.value, spec: { ...spec, syncPolicy: new Unknown('variable', '') } });
}

/** Runs the generators of one ApplicationSet. */
class Generators {
  isCut = false;

  constructor(private readonly layout: Layout) {}

  generate(generator: Field): Parameters[] {
    const [type, settings] = generator.entries.find(([key]) => key !== 'selector') ?? [];
    if (!settings) return [];
    const all = this.#ofType(type, settings);
    this.isCut ||= all.length > limits.generatedApplications;
    const labels = generator.at('selector', 'matchLabels').entries;
    const values = settings.at('values');
    return all
      .slice(0, limits.generatedApplications)
      .map((known) => (values.isSet ? withValues(known, values) : known))
      .filter((known) => labels.every(([key, wanted]) => (known(key) ?? wanted).text === wanted.text));
  }

  #ofType(type: string | undefined, settings: Field): Parameters[] {
    const children = settings.at('generators').items;
    if (type === 'list' && isList(settings.at('elements').value))
      return settings.at('elements').items.map(parametersIn);
    if (type === 'git') return fromGit(settings, this.layout);
    if (type === 'matrix') return this.#product(children);
    if (type !== 'merge') return [noParameters];
    return merge(
      children.map((child) => this.generate(child)),
      settings.at('mergeKeys').texts,
    );
  }

  /** The second generator of a matrix may use the parameters of the first. */
  #product([first, second]: readonly Field[]): Parameters[] {
    if (!first || !second) return [];
    const all: Parameters[] = [];
    for (const outer of this.generate(first)) {
      if (all.length > limits.generatedApplications) break;
      for (const inner of this.generate(fillIn(second, outer, true))) all.push(layered(outer, inner));
    }
    return all;
  }
}

function withValues(known: Parameters, values: Field): Parameters {
  const own = parametersIn(fillIn(values, known));
  return (name) => (name.startsWith('values.') ? own(name.slice('values.'.length)) : undefined) ?? known(name);
}

function fromGit(settings: Field, layout: Layout): Parameters[] {
  const matches = (key: string, find: (glob: string) => readonly string[]) => {
    const found = (excluded: boolean) =>
      settings
        .at(key)
        .items.filter((item) => Boolean(item.at('exclude').flag) === excluded)
        .flatMap((item) => find(item.at('path').text ?? ''));
    const excluded = new Set(found(true));
    return found(false).filter((path) => !excluded.has(path));
  };
  const prefix = settings.at('pathParamPrefix').text;
  const stem = prefix ? `${prefix}.path` : 'path';
  const ofPath =
    (directory: string): Parameters =>
    (name) => {
      const text = name.startsWith(stem) ? partOfPath(directory, name.slice(stem.length)) : undefined;
      return text === undefined ? undefined : settings.as(text);
    };
  return [
    ...matches('directories', (glob) => layout.directoriesAt(glob)).map(ofPath),
    ...matches('files', (glob) => layout.filesAt(glob)).flatMap((path) => {
      const content = layout.read(path) ?? settings.as({});
      return (isList(content.value) ? content.items : [content]).map((each) =>
        layered(ofPath(directoryOf(path)), parametersIn(each)),
      );
    }),
  ];
}

/** `part` is what follows `path` in the name of a parameter. */
function partOfPath(directory: string, part: string): string | undefined {
  if (part === '' || part === '.path') return directory;
  if (part === '.basename') return nameOf(directory);
  if (part === '.basenameNormalized')
    return nameOf(directory)
      .toLowerCase()
      .replace(/[^a-z\d.-]/g, '-');
  return /^\[\d+\]$/.test(part) ? directory.split('/')[Number(part.slice(1, -1))] : undefined;
}

/** Where the first generator's value for a merge key is unknown, as with clusters, any override may apply, or none. */
function merge([bases = [], ...later]: readonly Parameters[][], keys: readonly string[]): Parameters[] {
  const overrides = later.flat();
  const identityOf = (known: Parameters) => JSON.stringify(keys.map((key) => known(key)?.text));
  const byIdentity = lazy(() => groupBy(overrides, identityOf));
  const merged: Parameters[] = [];
  for (const base of bases) {
    if (merged.length > limits.generatedApplications) break;
    if (keys.every(base)) {
      const matching = byIdentity().get(identityOf(base)) ?? [];
      merged.push((name) => matching.findLast((each) => each(name))?.(name) ?? base(name));
    } else merged.push(base, ...overrides.map((each) => layered(each, base)));
  }
  return merged;
}

/** A path such as `clusters/{{name}}` shows the names that only the cluster knows: those of the folders that fit. */
function guessesFor(application: Field, layout: Layout): Parameters[] {
  const spec = valueAt(application.value, 'spec');
  const index = [valueAt(spec, 'source'), ...listAt(spec, 'sources')].findIndex(
    (source) => valueAt(source, 'path') instanceof Unknown,
  );
  if (index < 0) return [];
  const path = application.at('spec', ...(index ? ['sources', index - 1] : ['source']), 'path');
  if (!path.spelling) return [];
  return layout.directoriesLike(path.spelling, /^\{\{-?\s*\.?([\w.]+)\s*-?\}\}$/).map(
    ({ variables }) =>
      (name) =>
        variables.has(name) ? path.as(variables.get(name)) : undefined,
  );
}
