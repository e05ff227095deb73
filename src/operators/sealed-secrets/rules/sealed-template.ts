import { builtInFunctions, hostFunctions, sprigFunctions } from '../../../util/go/functions';
import { needsOf } from '../../../util/go/template';
import { shownKey } from '../../../manifests/field-names';
import { mappingAt, mayGrow, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isPinnedIn } from '../../../rules/fields';
import { absentKeys, type Engine, inEveryRelease, isEvaluated, keyHint, parseFault } from '../../../rules/go-templates';
import type { Problem, Rule } from '../../../rules/rule';

const templates = ['spec', 'template', 'data'] as const;

const engine: Engine = {
  title: 'Sealed Secrets',
  functions: new Map<string, string | null>([
    ...sprigFunctions.map((name) => [name, '<0.27.0'] as const),
    ...hostFunctions.map((name) => [name, '<0.27.0 || >=0.30.0'] as const),
    ...inEveryRelease(builtInFunctions),
  ]),
};

export const sealedTemplate: Rule = {
  id: 'sealed-template',
  summary: 'The template.data of a SealedSecret does not render, or does not reach the Secret',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    for (const [key, text] of Object.entries(mappingAt(resource.value, ...templates))) {
      if (typeof text !== 'string') continue;
      const problem = problemWith(key, text, resource);
      if (problem) report({ site: resource.siteOf([...templates, key], 'key'), ...problem });
    }
  },
};

function problemWith(key: string, text: string, resource: Resource): Omit<Problem, 'site'> | undefined {
  const { title, value } = resource;
  if (isPinnedIn(resource, '<0.16.0')) {
    return {
      message: `Before 0.16.0 \`template.data\` is ignored, so the Secret of ${title} has no ${shownKey(key)} from it.`,
      advice: 'Upgrade Sealed Secrets, or seal the whole value.',
      releases: '<0.16.0',
      effect: 'wrong',
    };
  }
  const needs = needsOf(text);
  const fault = parseFault(needs, engine, resource);
  if (fault) {
    const { what, ...rest } = fault;
    return { message: `The template for ${shownKey(key)} ${what}, so all of ${title} fails to unseal.`, ...rest };
  }

  const encrypted = valueAt(value, 'spec', 'encryptedData');
  const sealedKeys = Object.keys(mappingAt(encrypted));
  const isRecent = resource.runs('>=0.37.0') !== 'never';
  if (isRecent && text && sealedKeys.includes(key)) {
    return {
      message: `${shownKey(key)} is in both \`template.data\` and \`encryptedData\`. From 0.37.0 the Secret of ${title} gets the raw value, not the rendered one.`,
      advice: 'Rename the key in `encryptedData`, which needs no new sealing, and read that name in the template.',
      releases: '>=0.37.0',
      effect: 'wrong',
    };
  }
  if (resource.partial || mayGrow(encrypted)) return undefined;
  const given = new Set([...sealedKeys, ...(isRecent ? Object.keys(mappingAt(value, ...templates)) : [])]);
  const absent = absentKeys(needs, given).find(({ guarded }) => !guarded);
  return (
    absent && {
      message: `The template for ${shownKey(key)} reads ${shownKey(`.${absent.key}`)}, which ${title} does not have, so the Secret gets the text \`<no value>\`.`,
      advice: keyHint(absent, given) ?? 'Seal a value under that key, or correct the name.',
      severity: isEvaluated(absent) ? 'error' : 'warning',
      effect: 'wrong',
    }
  );
}
