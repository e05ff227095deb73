import { cached } from '../../collections';
import { isList, isMapping, Unknown, type Value } from '../../manifests/value';
import { directoryOf, nameOf } from '../../tree/paths';
import { Field } from '../field';
import type { Layout } from './layout';

/** What a generator gives for one Application, by dotted name. What only the cluster knows is absent. */
type Parameters = ReadonlyMap<string, Field>;

/** Past this many Applications from one generator, the rest are left out and govern nothing. */
const mostApplications = 2000;

// A plain parameter, in either template syntax. Anything else between braces is not evaluated.
const parameter = /\{\{-?\s*(?:index\s+\.path\.segments\s+(\d+)|\.?([\w.[\]/-]+))\s*-?\}\}/g;

/** The template of an ApplicationSet, filled in for each Application that the repository shows it to generate. */
export function applicationsOf(spec: Field, layout: Layout): Field[] {
  const template = withoutPatched(spec.at('template'), spec.at('templatePatch').spelling ?? '');
  const generators = spec.at('generators').items;
  const generated = generators.length ? generators.flatMap((each) => generate(each, layout)) : [new Map()];
  return generated.flatMap((known) => {
    const application = fillIn(template, known);
    const guesses = guessesFor(application.at('spec'), layout);
    return guesses.length ? guesses.map((guess) => fillIn(template, new Map([...known, ...guess]))) : application;
  });
}

/** A `templatePatch` is a program, so a sync policy that it mentions is not known. */
function withoutPatched(template: Field, patch: string): Field {
  const spec = template.at('spec').value;
  if (!patch.includes('syncPolicy') || !isMapping(template.value) || !isMapping(spec)) return template;
  return template.withValue({ ...template.value, spec: { ...spec, syncPolicy: new Unknown('variable', '') } });
}

function generate(generator: Field, layout: Layout): Parameters[] {
  const [type, settings] = generator.entries.find(([key]) => key !== 'selector') ?? [];
  if (!settings) return [];
  const children = settings.at('generators').items;
  let generated: Parameters[];
  if (type === 'list' && isList(settings.at('elements').value))
    generated = settings.at('elements').items.map((each) => flatten(each));
  else if (type === 'git') generated = fromGit(settings, layout);
  else if (type === 'matrix') generated = product(children, layout);
  else if (type === 'merge')
    generated = merge(
      children.map((child) => generate(child, layout)),
      settings.at('mergeKeys').texts,
    );
  else generated = [new Map()];
  const labels = generator.at('selector', 'matchLabels').entries;
  const values = settings.at('values');
  return generated
    .slice(0, mostApplications)
    .map((known) => (values.isSet ? flatten(fillIn(values, known), 'values.', new Map(known)) : known))
    .filter((known) => labels.every(([key, wanted]) => (known.get(key) ?? wanted).text === wanted.text));
}

function flatten(field: Field, prefix = '', into = new Map<string, Field>()): Parameters {
  for (const [key, child] of field.entries) {
    into.set(prefix + key, child);
    if (isMapping(child.value)) flatten(child, `${prefix}${key}.`, into);
  }
  return into;
}

function fromGit(settings: Field, layout: Layout): Parameters[] {
  const matches = (key: string, find: (glob: string) => string[]) => {
    const found = (excluded: boolean) =>
      settings
        .at(key)
        .items.filter((item) => Boolean(item.at('exclude').flag) === excluded)
        .flatMap((item) => find(item.at('path').text ?? ''));
    const excluded = new Set(found(true));
    return found(false).filter((path) => !excluded.has(path));
  };
  const prefix = settings.at('pathParamPrefix').text;
  const name = prefix ? `${prefix}.path` : 'path';
  const pathParameters = (directory: string) =>
    Object.entries({
      '': directory,
      '.path': directory,
      '.basename': nameOf(directory),
      '.basenameNormalized': nameOf(directory)
        .toLowerCase()
        .replace(/[^a-z\d.-]/g, '-'),
      ...Object.fromEntries(directory.split('/').map((segment, index) => [`[${index}]`, segment])),
    }).map(([key, text]) => [name + key, settings.as(text)] as const);
  return [
    ...matches('directories', (glob) => layout.directoriesAt(glob)).map((path) => new Map(pathParameters(path))),
    ...matches('files', (glob) => layout.filesAt(glob)).flatMap((path) => {
      const content = layout.read(path) ?? settings.as({});
      return (isList(content.value) ? content.items : [content]).map(
        (each) => new Map([...flatten(each), ...pathParameters(directoryOf(path))]),
      );
    }),
  ];
}

/** The second generator of a matrix may use the parameters of the first. */
function product([first, second]: readonly Field[], layout: Layout): Parameters[] {
  if (!first || !second) return [];
  const all: Parameters[] = [];
  for (const outer of generate(first, layout)) {
    if (all.length >= mostApplications) break;
    for (const inner of generate(fillIn(second, outer, true), layout)) all.push(new Map([...inner, ...outer]));
  }
  return all;
}

/** Where the base does not know a merge key, as with clusters, any override may apply, and so may none. */
function merge([bases = [], ...later]: readonly Parameters[][], keys: readonly string[]): Parameters[] {
  const overrides = later.flat();
  return bases.flatMap((base) => {
    if (!keys.every((key) => base.has(key))) return [base, ...overrides.map((each) => new Map([...base, ...each]))];
    const matching = overrides.filter((each) => keys.every((key) => each.get(key)?.text === base.get(key)?.text));
    return [new Map([base, ...matching].flatMap((each) => [...each]))];
  });
}

/** A path such as `clusters/{{name}}` shows the names that only the cluster knows: those of the folders that fit. */
function guessesFor(spec: Field, layout: Layout): Parameters[] {
  const paths = [spec.at('source'), ...spec.at('sources').items].map((source) => source.at('path'));
  const path = paths.find(({ value }) => value instanceof Unknown);
  if (!path?.spelling) return [];
  return layout
    .directoriesLike(path.spelling, /^\{\{-?\s*\.?([\w.]+)\s*-?\}\}$/)
    .map(({ variables }) => new Map(Array.from(variables, ([name, text]) => [name, path.as(text)])));
}

const parameterised = new WeakMap<object, boolean>();

/** Overlays and generated Applications share most of a template, so the answers are kept. */
function hasParameters(value: Value): boolean {
  if (value instanceof Unknown) return value.text.includes('{{');
  if (typeof value === 'string') return value.includes('{{');
  return (
    typeof value === 'object' &&
    value !== null &&
    cached(parameterised, value, () => Object.values(value).some(hasParameters))
  );
}

/** Text that still holds a parameter becomes unknown, unless more are to be filled in later. */
function fillIn(template: Field, known: Parameters, partly = false): Field {
  if (template.value === undefined || !hasParameters(template.value)) return template;
  const lookUp = (index: string | undefined, name: string | undefined) => known.get(name ?? `path[${index}]`);
  const fill = (value: Value): Value => {
    if (!hasParameters(value)) return value;
    if (isList(value)) return value.map(fill);
    if (isMapping(value)) {
      const filled = { ...value };
      for (const key in filled) filled[key] = fill(filled[key] ?? null);
      return filled;
    }
    const text = (value instanceof Unknown ? value.text : String(value)).replace(parameter, (written, index, name) => {
      const found = lookUp(index, name);
      return found ? (found.spelling ?? '') : written;
    });
    return !partly && /\{\{|\$\{/.test(text) ? new Unknown('variable', text) : text;
  };
  // A value that is one whole parameter was written where the parameter is.
  const writerOf = (field: Field) => {
    const [match] = field.spelling?.matchAll(parameter) ?? [];
    return (match && match[0] === field.spelling && lookUp(match[1], match[2])) || field;
  };
  return new Field(fill(template.value), (path) => writerOf(template.at(...path)).site);
}
