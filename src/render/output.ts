import { mapScalars } from '../manifests/rewrite';
import type { SourceFile } from '../tree/source-file';
import type { Document } from '../manifests/document';
import { withPlaceholders } from '../manifests/placeholders';
import { isList, type Path, textAt, Unknown, type Value, valueAt } from '../manifests/value';
import { readYaml } from '../manifests/yaml/read-yaml';
import { installsCharts } from './installs';

/** One document of Helm's output. */
export interface OutputPart {
  /** From its `# Source:` line. */
  readonly source: string;
  readonly text: string;
}

export function partsOf(output: string): OutputPart[] {
  const [, ...pieces] = output.split(/^---\r?\n# Source: (.*)\r?\n/m);
  return pieces.flatMap((source, index) => (index % 2 ? [] : { source, text: pieces[index + 1] ?? '' }));
}

/** The objects in a part. `again` is the same part from a second run: what differs is made up at each install. */
export function stableValuesIn(file: SourceFile, text: string, again: string): Value[] {
  const printed = readYaml(file, text).documents;
  const repeated = again === text ? printed : readYaml(file, again).documents;
  return printed.map((each, index) => withoutChance(withPlaceholders(each).value, each.value, repeated[index]?.value));
}

/** The objects that a template printed, with positions in the template. `written` are its static readings. */
export function documentsIn(
  file: SourceFile,
  written: readonly Document[],
  text: string,
  again: string,
  isAssumed: boolean,
): Document[] {
  return stableValuesIn(file, text, again).map((stable) => {
    const origins = originsOf(stable, written);
    // What an Application leaves blank counts in the chart that it installs.
    const value = isAssumed && !installsCharts(textAt(stable, 'kind') ?? '') ? withoutBlanks(stable, origins) : stable;
    return {
      file,
      form: 'helm',
      value,
      offsetOf(path, part) {
        const [best] = placesOf(path, value, origins);
        return best
          ? best.origin.offsetOf(best.path, part)
          : Math.max(0, file.text.search(/\{\{-?\s*(?:include|template|toYaml|tpl)\b/));
      },
    };
  });
}

/** The readings that may have printed an object: those of its kind, and of its name if any has it. */
function originsOf(value: Value, written: readonly Document[]): Document[] {
  const nameOf = (each: Value) => valueAt(each, 'metadata', 'name');
  const ofKind = written.filter((each) => textAt(each.value, 'kind') === textAt(value, 'kind'));
  const name = textAt(value, 'metadata', 'name') ?? '';
  const fits = (pattern: Value | undefined) =>
    pattern instanceof Unknown && pattern.text.split(/\{\{.*?\}\}/s).every((literal) => name.includes(literal));
  const byName = [(each: Document) => nameOf(each.value) === name, (each: Document) => fits(nameOf(each.value))];
  return byName.map((test) => ofKind.filter(test)).find(({ length }) => length) ?? ofKind;
}

interface TemplatePlace {
  readonly path: Path;
  /** What is written there. */
  readonly value: Value | undefined;
}

/** Where each origin comes nearest to a printed field, the best first. */
function placesOf(path: Path, printed: Value, origins: readonly Document[]): (TemplatePlace & { origin: Document })[] {
  const target = valueAt(printed, ...path);
  const score = (place: TemplatePlace) =>
    place.path.length * 3 + (place.value === target ? 2 : Number(place.value instanceof Unknown));
  const byScore = (a: TemplatePlace, b: TemplatePlace) => score(b) - score(a);
  // A loop prints one item many times and shifts those after it, so any item may be the one.
  function nearest(value: Value | undefined, at: Path): TemplatePlace {
    const step = path[at.length];
    if (step === undefined) return { path: at, value };
    const steps = typeof step === 'number' && isList(value) ? [step, ...value.keys()] : [step];
    const below = steps
      .filter((each) => valueAt(value, each) !== undefined)
      .map((each) => nearest(valueAt(value, each), [...at, each]));
    return below.sort(byScore)[0] ?? { path: at, value };
  }
  return origins.map((origin) => ({ ...nearest(origin.value, []), origin })).sort(byScore);
}

/** What differs between two runs is unknown. */
const withoutChance = (value: Value, first: Value, second: Value | undefined): Value =>
  first === second
    ? value
    : mapScalars(value, (scalar, path) =>
        valueAt(first, ...path) === valueAt(second, ...path) ? scalar : new Unknown('helm', 'random'),
      );

/** What an unset value leaves of a scalar: nothing, a loose separator, or Go's word for it. */
const holdsBlank = (value: Value): boolean =>
  value === null || (typeof value === 'string' && /^$|^[-./]|[-./]$|\w--\w|\w\/\/|<nil>|<no value>/.test(value));

/** Whoever installs the chart fills in the values that its own values file leaves blank. */
const withoutBlanks = (value: Value, origins: readonly Document[]): Value =>
  mapScalars(value, (scalar, path) => {
    if (!holdsBlank(scalar)) return scalar;
    const written = placesOf(path, new Unknown('helm', ''), origins)[0]?.value;
    if (written === undefined) return new Unknown('helm', '');
    return written instanceof Unknown ? written : scalar;
  });
