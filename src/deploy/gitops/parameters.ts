import { cached } from '../../util/collections';
import { isList, isMapping, type Mapping, Unknown, type Value } from '../../manifests/value';
import { Field } from '../../manifests/field';

/** What a generator gives for one Application, by dotted name. What only the cluster knows is undefined. */
export type Parameters = (name: string) => Field | undefined;

export const noParameters: Parameters = () => undefined;

export const layered =
  (stronger: Parameters, weaker: Parameters): Parameters =>
  (name) =>
    stronger(name) ?? weaker(name);

/** The entries of a mapping, and those nested in it. A key may have dots of its own. */
export const parametersIn =
  (field: Field): Parameters =>
  (name) => {
    const path = pathTo(field.value, name);
    return path && field.at(...path);
  };

function pathTo(value: Value | undefined, name: string): string[] | undefined {
  if (!isMapping(value)) return undefined;
  if (Object.hasOwn(value, name)) return [name];
  for (let dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
    const key = name.slice(0, dot);
    const rest = Object.hasOwn(value, key) && pathTo(value[key], name.slice(dot + 1));
    if (rest) return [key, ...rest];
  }
  return undefined;
}

// A plain parameter, in either template syntax. Anything else between braces is not evaluated.
const parameter = /\{\{-?\s*(?:index\s+\.path\.segments\s+(\d+)|\.?([\w.[\]/-]+))\s*-?\}\}/g;

const nameIn = ([, index, name]: RegExpMatchArray): string => name ?? `path[${index}]`;

type Filler = (known: Parameters, partly: boolean) => Value;

const textFillers = new Map<string, Filler>();
const collectionFillers = new WeakMap<object, Filler | null>();

/** Null for a value without parameters. A template is filled in for each Application, but searched only once. */
function fillerOf(value: Value | undefined): Filler | null {
  if (isList(value)) return cached(collectionFillers, value, () => listFiller(value));
  if (isMapping(value)) return cached(collectionFillers, value, () => mappingFiller(value));
  const text = value instanceof Unknown ? value.text : value;
  return typeof text === 'string' && text.includes('{{') ? cached(textFillers, text, textFiller) : null;
}

function listFiller(list: readonly Value[]): Filler | null {
  const fillers = list.map(fillerOf);
  if (!fillers.some(Boolean)) return null;
  return (known, partly) => list.map((item, index) => fillers[index]?.(known, partly) ?? item);
}

function mappingFiller(mapping: Mapping): Filler | null {
  const fillers: { key: string; fill: Filler }[] = [];
  for (const key of Object.keys(mapping)) {
    const fill = fillerOf(mapping[key]);
    if (fill) fillers.push({ key, fill });
  }
  if (!fillers.length) return null;
  return (known, partly) => {
    const filled = { ...mapping };
    for (const { key, fill } of fillers) filled[key] = fill(known, partly);
    return filled;
  };
}

function textFiller(template: string): Filler {
  const uses = Array.from(template.matchAll(parameter), (match) => ({
    name: nameIn(match),
    start: match.index,
    end: match.index + match[0].length,
  }));
  return (known, partly) => {
    let text = '';
    let copied = 0;
    for (const { name, start, end } of uses) {
      const found = known(name);
      if (!found) continue;
      text += template.slice(copied, start) + (found.spelling ?? '');
      copied = end;
    }
    text += template.slice(copied);
    return !partly && (text.includes('{{') || text.includes('${')) ? new Unknown('variable', text) : text;
  };
}

/** Text that still holds a parameter becomes unknown, unless more are to be filled in later. */
export function fillIn(template: Field, known: Parameters, partly = false): Field {
  const fill = fillerOf(template.value);
  return fill ? new Field(fill(known, partly), (path) => writerOf(template.at(...path), known).site) : template;
}

/** A value that is one whole parameter was written where the parameter is. */
function writerOf(field: Field, known: Parameters): Field {
  const [match] = field.spelling?.matchAll(parameter) ?? [];
  return (match && match[0] === field.spelling && known(nameIn(match))) || field;
}
