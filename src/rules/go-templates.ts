import { isIn } from '../catalog/releases';
import { builtInFunctions, helmFunctions, hostFunctions, sprigFunctions } from '../util/go/functions';
import type { KeyUse, TemplateNeeds } from '../util/go/template';
import type { Resource } from '../releases/resource';
import { nearest } from '../util/words';
import type { Problem } from './rule';

/** The functions that an operator's templates may call. */
export interface Engine {
  /** As messages name it. */
  readonly title: string;
  /** For each function, the semver range of releases that lack it; null when all have it. */
  readonly functions: ReadonlyMap<string, string | null>;
  /** What to write for a function that it does not have. */
  readonly substitutes?: ReadonlyMap<string, string>;
}

export const inEveryRelease = (names: readonly string[]): [string, null][] => names.map((name) => [name, null]);

const wellKnown = new Set([...builtInFunctions, ...sprigFunctions, ...hostFunctions, ...helmFunctions]);

export type TemplateFault = Pick<Problem, 'advice' | 'releases' | 'severity'> & {
  /** Completes "The template ...". */
  readonly what: string;
};

/** The first reason why the engine will not parse a template, in the releases that may run the resource. */
export function parseFault(needs: TemplateNeeds, engine: Engine, resource: Resource): TemplateFault | undefined {
  if (needs.flaw) return { what: `has ${needs.flaw}`, advice: 'Correct it. A literal `{{` is written `{{ "{{" }}`.' };
  const { known, releases } = resource.installation;
  const lacking = needs.functions.find((name) => {
    const range = engine.functions.get(name);
    if (!range) return range === undefined;
    // With no pin, that a function was once new is no reason to doubt it.
    return known ? resource.runs(range) !== 'never' : isIn(releases.at(-1) ?? '', range);
  });
  return lacking === undefined ? undefined : functionFault(lacking, engine);
}

const inWords = (range: string): string =>
  range.replaceAll('>=', 'from ').replaceAll('>', 'after ').replaceAll('<', 'before ').replaceAll('||', 'or');

function functionFault(name: string, { title, functions, substitutes }: Engine): TemplateFault {
  const releases = functions.get(name);
  const substitute = substitutes?.get(name);
  const lacking = { what: `calls \`${name}\`, which ${title} does not have` };
  if (releases)
    return { what: `${lacking.what} ${inWords(releases)}`, advice: substitute ?? 'Do without it.', releases };
  if (substitute || wellKnown.has(name)) return { ...lacking, advice: substitute ?? 'Do without it.' };
  // Any other word could be part of a value, so it is not quoted.
  const meant = name.length > 4 ? nearest(name, functions.keys()) : undefined;
  return {
    what: `calls a function that ${title} does not have`,
    advice: meant
      ? `Did you mean \`${meant}\`?`
      : 'Correct the name. A key is read with a dot before it: `{{ .key }}`.',
    // It may be meant for a tool that renders the file first.
    severity: meant ? 'error' : 'warning',
  };
}

/** The keys that a template reads and is not given, each once. */
export function absentKeys({ flaw, keys, indexed }: TemplateNeeds, given: ReadonlySet<string>): KeyUse[] {
  if (flaw || keys.every(({ key }) => given.has(key))) return [];
  const absent = new Map<string, KeyUse>();
  for (const use of keys) {
    if (given.has(use.key) || (use.conditional && indexed.includes(use.key))) continue;
    if (absent.get(use.key)?.conditional ?? true) absent.set(use.key, use);
  }
  return [...absent.values()];
}

/** Whether the use is certain to be evaluated by the operator, rather than by Helm or in a branch not taken. */
export const isEvaluated = ({ key, conditional }: KeyUse): boolean =>
  !conditional && !/^(Values|Release|Chart|Environment|Capabilities)$/.test(key);

/** How to mend the use of an absent key, when one of the given keys was plainly meant. */
export function keyHint({ key, chain }: KeyUse, given: ReadonlySet<string>): string | undefined {
  if (given.has(chain)) return `Write \`index . "${chain}"\`: a key with a dot in it cannot follow a dot.`;
  const meant = nearest(key, given);
  return meant && `Did you mean \`${meant}\`?`;
}
