import { lacks, textAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Problem, Rule } from '../../../rules/rule';
import { annotationNamed, ownAnnotations, scopeIn, templateAnnotations, wideScopes } from '../binding';

const own = (name: string) => [...ownAnnotations, annotationNamed(name)];
const inTemplate = (name: string) => [...templateAnnotations, annotationNamed(name)];
const skipOwner = 'skip-set-owner-references';

export const sealedAnnotation: Rule = {
  id: 'sealed-annotation',
  summary: 'A Sealed Secrets annotation stands where the controller does not read it',
  severity: 'warning',
  effect: 'wrong',
  resource(resource, report) {
    if (resource.partial) return;
    for (const problem of [unreadScope(resource), ...unreadOnResource(resource), neverUpdated(resource)]) {
      if (problem) report(problem);
    }
  },
};

function unreadScope(resource: Resource): Problem | undefined {
  const { value, title } = resource;
  if (scopeIn(value, ownAnnotations) !== 'strict') return undefined;
  const misspelt = wideScopes.find((scope) => /^(true|yes|on|1)$/i.test(textAt(value, ...own(scope)) ?? ''));
  const scope = misspelt ?? scopeIn(value, templateAnnotations);
  if (!scope || scope === 'strict') return undefined;
  const reason = misspelt ? 'only the exact text `true` counts' : 'the scope is not read from the template';
  return {
    site: resource.siteOf(misspelt ? own(scope) : inTemplate(scope), 'key'),
    message: `${title} is decrypted with the strict scope, because ${reason}. If it was sealed ${scope}, no Secret is written.`,
    advice: `Set \`${annotationNamed(scope)}: "true"\` in the annotations of the SealedSecret itself.`,
    effect: 'fails',
  };
}

function unreadOnResource(resource: Resource): Problem[] {
  const { value, title } = resource;
  return [skipOwner, 'managed', 'patch']
    .filter((name) => textAt(value, ...own(name)) === 'true' && lacks(value, ...inTemplate(name)))
    .map((name) => ({
      site: resource.siteOf(own(name), 'key'),
      ...(name === skipOwner
        ? {
            message: `\`${name}\` is read only from the template, so the Secret of ${title} is still owned, and is deleted with it.`,
            advice: `Move it to \`spec.template.metadata.annotations\`, with \`${annotationNamed('managed')}: "true"\` beside it.`,
          }
        : {
            message: `\`${name}\` is read from the live Secret. On ${title} it does nothing, and an existing Secret is still left alone.`,
            advice: 'Annotate the live Secret with `kubectl annotate`, and remove this one.',
          }),
    }));
}

function neverUpdated(resource: Resource): Problem | undefined {
  const { value, title } = resource;
  const isOff = (name: string) => lacks(value, ...inTemplate(name)) || textAt(value, ...inTemplate(name)) === 'false';
  if (textAt(value, ...inTemplate(skipOwner)) !== 'true' || !isOff('managed') || !isOff('patch')) return undefined;
  return {
    site: resource.siteOf(inTemplate(skipOwner), 'key'),
    message: `Without an owner the controller does not know the Secret of ${title} as its own: it creates it, and then never updates it.`,
    advice: `Add \`${annotationNamed('managed')}: "true"\` beside it, and to the live Secret if there is one.`,
    releases: '>=0.22.0',
  };
}
