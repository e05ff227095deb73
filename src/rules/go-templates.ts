import { catalogOf } from '../catalog/catalog';
import { isIn } from '../catalog/releases';
import { shownKey } from '../manifests/field-names';
import type { Resource } from '../releases/resource';
import { contentRules } from '../secrets/validity';
import { helmFunctions, hostFunctions } from '../util/go/functions';
import { filledIn, holes } from '../util/go/holes';
import { type Dialect, type KeyUse, type TemplateNeeds, withSprig } from '../util/go/template';
import { wrongCount } from '../util/go/template-calls';
import { nearest } from '../util/words';
import type { Problem } from './rule';

/** How an operator runs templates. Its signatures are those of the functions of all releases. */
export interface Engine extends Dialect {
  /** As messages name it. */
  readonly title: string;
  /** For a function that not every release has, the semver range of those that lack it. */
  readonly lacking?: ReadonlyMap<string, string>;
  /** For a function whose number of arguments changed, each number with the releases that take it. */
  readonly counts?: ReadonlyMap<string, readonly (readonly [count: number, releases: string])[]>;
  /** What to write for a function that it does not have. */
  readonly substitutes?: ReadonlyMap<string, string>;
}

const wellKnown = new Set([...withSprig.signatures.keys(), ...hostFunctions.keys(), ...helmFunctions]);

export type TemplateFault = Pick<Problem, 'advice' | 'releases' | 'severity'> & {
  /** Completes "The template ...". */
  readonly what: string;
};

/**
 * The first reason why the engine will not parse or run a template, in the releases that may run the resource.
 * `isAbsent` names the keys that the template is certainly not given, whose use another check reports.
 */
export function templateFault(
  needs: TemplateNeeds,
  engine: Engine,
  resource: Resource,
  isAbsent?: (key: string) => boolean,
): TemplateFault | undefined {
  if (needs.flaw) return { what: `has ${needs.flaw}`, advice: 'Correct it. A literal `{{` is written `{{ "{{" }}`.' };
  const lacking = needs.functions.find((name) => {
    const range = engine.lacking?.get(name);
    return range ? mayRunIn(range, resource) : !engine.signatures.has(name);
  });
  if (lacking !== undefined) {
    const fault = functionFault(lacking, engine);
    const newest = catalogOf(resource.operator.id).releases.at(-1);
    const mayBeNew = !fault.releases && newest && resource.runs(`>${newest}`) !== 'never';
    return mayBeNew ? { ...fault, what: `${fault.what} up to ${newest}`, severity: 'warning' } : fault;
  }
  const { fault } = needs;
  if (!fault || (fault.key !== undefined && (isAbsent?.(fault.key) || isForHelm(fault.key))))
    return countFault(needs, engine, resource);
  return {
    what: fault.what + (fault.conditional ? ' in a branch' : ''),
    advice: fault.advice,
    severity: fault.conditional ? 'warning' : 'error',
  };
}

/** With no pin, that a function was once new, or once took other arguments, is no reason to doubt it. */
function mayRunIn(range: string, resource: Resource): boolean {
  const { known, releases } = resource.installation;
  return known ? resource.runs(range) !== 'never' : isIn(releases.at(-1) ?? '', range);
}

function countFault({ calls }: TemplateNeeds, { counts }: Engine, resource: Resource): TemplateFault | undefined {
  for (const { name, given, conditional } of calls) {
    const all = counts?.get(name);
    const wrong = all?.filter(([count]) => count !== given);
    const [count, range] = wrong?.findLast(([, releases]) => mayRunIn(releases, resource)) ?? [];
    if (!range) continue;
    return {
      ...wrongCount(name, given, `${count} ${inWords(range)}`),
      releases: wrong?.map(([, releases]) => releases).join(' || '),
      severity: conditional ? 'warning' : 'error',
    };
  }
  return undefined;
}

const inWords = (range: string): string =>
  range.replaceAll('>=', 'from ').replaceAll('>', 'after ').replaceAll('<', 'before ').replaceAll('||', 'or');

function functionFault(name: string, { title, signatures, lacking: ranges, substitutes }: Engine): TemplateFault {
  const releases = ranges?.get(name);
  const substitute = substitutes?.get(name);
  const lacking = { what: `calls \`${name}\`, which ${title} does not have` };
  if (releases)
    return { what: `${lacking.what} ${inWords(releases)}`, advice: substitute ?? 'Do without it.', releases };
  if (substitute || wellKnown.has(name)) return { ...lacking, advice: substitute ?? 'Do without it.' };
  // Any other word could be part of a value, so it is not quoted.
  const meant = name.length > 4 ? nearest(name, signatures.keys()) : undefined;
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
export function absentKeys({ flaw, keys, indexed }: TemplateNeeds, isAbsent: (key: string) => boolean): KeyUse[] {
  if (flaw || !keys.some(({ key }) => isAbsent(key))) return [];
  const absent = new Map<string, KeyUse>();
  const tested = new Set(indexed);
  for (const use of keys) {
    if (!isAbsent(use.key) || (use.conditional && tested.has(use.key))) continue;
    if (absent.get(use.key)?.conditional ?? true) absent.set(use.key, use);
  }
  return [...absent.values()];
}

const isForHelm = (key: string): boolean => /^(Values|Release|Chart|Environment|Capabilities)$/.test(key);

/** Whether the use is certain to be evaluated by the operator, rather than by Helm or in a branch not taken. */
export const isEvaluated = ({ key, conditional }: KeyUse): boolean => !conditional && !isForHelm(key);

/** How to mend the use of an absent key, when one of the given keys was plainly meant. */
export function keyHint({ key, chain }: KeyUse, given: ReadonlySet<string>): string | undefined {
  if (given.has(chain)) return `Write \`index . "${chain}"\`: a key with a dot in it cannot follow a dot.`;
  const meant = nearest(key, given);
  return meant && `Did you mean \`${meant}\`?`;
}

/** Why the API server refuses what a template prints under a key of a typed Secret, whatever the values are. */
export function contentFault(
  type: string | undefined,
  key: string,
  output: string | undefined,
): TemplateFault | undefined {
  const rule = contentRules.get(type ?? '');
  if (rule?.key !== key || output === undefined) return undefined;
  // Outside quotes, an unknown value may be any part of the JSON. So may a placeholder for another tool.
  const structure = output.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?/g, '""');
  if (structure.includes(holes.text) || /[$<]|\{\{/.test(structure) || rule.test(Buffer.from(filledIn(output))))
    return undefined;
  return {
    what: `breaks the rule of type \`${type}\` that ${shownKey(key)} ${rule.demand}`,
    advice: structure.includes(holes.base64)
      ? 'Drop `b64enc`: the operator encodes what the template prints.'
      : 'Correct what it prints. For JSON, build a `dict` and hand it to `toJson`.',
  };
}
