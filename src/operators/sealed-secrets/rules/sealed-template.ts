import { builtInFunctions, hostFunctions, sprigFunctions } from '../../../util/go/functions';
import { needsOf, type TemplateNeeds, withSprig } from '../../../util/go/template';
import { shownKey } from '../../../manifests/field-names';
import { mappingAt, mayGrow, textAt, type Value, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isPinnedIn } from '../../../rules/fields';
import {
  absentKeys,
  contentFault,
  type Engine,
  isEvaluated,
  keyHint,
  templateFault,
} from '../../../rules/go-templates';
import type { Problem, Rule } from '../../../rules/rule';

const templates = ['spec', 'template', 'data'] as const;
const labels = ['spec', 'template', 'metadata', 'labels'] as const;

const engine: Engine = {
  title: 'Sealed Secrets',
  values: 'string',
  signatures: new Map([...withSprig.signatures, ...hostFunctions]),
  lacking: new Map([
    ...[...sprigFunctions.keys()]
      .filter((name) => !builtInFunctions.has(name))
      .map((name) => [name, '<0.27.0'] as const),
    ...[...hostFunctions.keys()].map((name) => [name, '<0.27.0 || >=0.30.0'] as const),
    ['sha512sum', '<0.27.2'],
  ]),
};

export const sealedTemplate: Rule = {
  id: 'sealed-template',
  summary: 'The template.data of a SealedSecret does not render, or does not reach the Secret',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    for (const [key, text] of Object.entries(mappingAt(resource.value, ...templates))) {
      const problem = typeof text === 'string' ? problemWith(key, text, resource) : noValue(key, text, resource);
      if (problem) report({ site: resource.siteOf([...templates, key], 'key'), ...problem });
    }
    for (const [key, text] of Object.entries(mappingAt(resource.value, ...labels))) {
      if (typeof text !== 'string' || !text.includes('{{')) continue;
      report({
        site: resource.siteOf([...labels, key]),
        message: `Only \`template.data\` is rendered, and a label may not hold braces, so the API server refuses the Secret of ${resource.title}.`,
        advice: 'Write the value of the label out.',
        // Another tool may render the file first.
        severity: 'warning',
      });
    }
  },
};

function noValue(key: string, value: Value, { partial, title }: Resource): Omit<Problem, 'site'> | undefined {
  if (value !== null || partial) return undefined;
  return {
    message: `${shownKey(key)} has no value in \`template.data\`. A server-side apply of ${title} is refused, and a client-side one drops the key.`,
    advice: 'Write `""` for an empty value, or remove the key.',
    severity: 'warning',
  };
}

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
  const encrypted = valueAt(value, 'spec', 'encryptedData');
  const isSealed = (name: string) => valueAt(encrypted, name) !== undefined;
  const isRecent = resource.runs('>=0.37.0') !== 'never';
  const siblings = isRecent ? mappingAt(value, ...templates) : {};
  const isAbsent = (name: string) =>
    !resource.partial && !mayGrow(encrypted) && !isSealed(name) && !Object.hasOwn(siblings, name);
  const needs = needsOf(text, engine);
  const type = isSealed(key) ? undefined : textAt(value, 'spec', 'template', 'type');
  const fault = templateFault(needs, engine, resource, isAbsent) ?? contentFault(type, key, needs.output);
  if (fault) {
    const { what, ...rest } = fault;
    return { message: `The template for ${shownKey(key)} ${what}, so all of ${title} fails to unseal.`, ...rest };
  }

  if (isRecent && text && isSealed(key)) {
    return {
      message: `${shownKey(key)} is in both \`template.data\` and \`encryptedData\`. From 0.37.0 the Secret of ${title} gets the raw value, not the rendered one.`,
      advice: 'Rename the key in `encryptedData`, which needs no new sealing, and read that name in the template.',
      releases: '>=0.37.0',
      effect: 'wrong',
    };
  }
  const absent = absentKeys(needs, isAbsent).find((use) => !use.guarded || needs.passedOn.has(use.key));
  if (absent) {
    const given = new Set(Object.keys({ ...mappingAt(encrypted), ...siblings }));
    const fails = needs.passedOn.has(absent.key);
    const outcome = fails ? 'all of it fails to unseal' : 'the Secret gets the text `<no value>`';
    return {
      message: `The template for ${shownKey(key)} reads ${shownKey(`.${absent.key}`)}, which ${title} does not have, so ${outcome}.`,
      advice: keyHint(absent, given) ?? 'Seal a value under that key, or correct the name.',
      severity: isEvaluated(absent) ? 'error' : 'warning',
      effect: fails ? 'fails' : 'wrong',
    };
  }
  const unrendered = keysRead(needs).find((name) => !isSealed(name) && textAt(siblings, name)?.includes('{{'));
  if (unrendered === undefined) return undefined;
  return {
    message: `The template for ${shownKey(key)} reads ${shownKey(unrendered)}, which is a template too. It gets that as written, so the Secret of ${title} holds unrendered braces.`,
    advice: 'Copy the text of the other template here, in place of reading its key.',
    severity: 'warning',
    effect: 'wrong',
  };
}

const keysRead = ({ keys, indexed }: TemplateNeeds): string[] => [...keys.map(({ key }) => key), ...indexed];
