import { shownKey } from '../../../manifests/field-names';
import type { Resource } from '../../../releases/resource';
import { absentKeys, isEvaluated, keyHint } from '../../../rules/go-templates';
import type { Problem, Rule } from '../../../rules/rule';
import type { KeyUse } from '../../../util/go/template';
import { asList, isFetching, releasesSince } from '../spec';
import { storedTemplates } from '../stored-templates';
import { templateDataOf } from '../template-data';
import { placeOf, siteInTemplate, templateOf, templatesOf, templatingKinds } from '../templates';

export const esoTemplateKey: Rule = {
  id: 'eso-template-key',
  summary: 'A template reads a key that is not fetched, or `templateFrom` names a key that is not there',
  severity: 'error',
  effect: 'fails',
  kinds: templatingKinds,
  resource(resource, report, snapshot) {
    const { texts, engine, complete } = templatesOf(resource, snapshot);
    for (const text of texts) {
      if (!text.needs.keys.length) continue;
      const { names, isAbsent } = templateDataOf(resource, snapshot);
      for (const use of absentKeys(text.needs, isAbsent)) {
        const { outcome, ...verdict } = verdictOn(use, resource);
        const [lack, remedy] = isFetching(resource)
          ? [`${resource.title} does not fetch`, 'Fetch a value under this key']
          : [`the Secret that ${resource.title} pushes does not have`, 'Add the key to that Secret'];
        report({
          site: siteInTemplate(resource, text.path),
          message: `The template ${text.holder ? `${placeOf(text)} ` : ''}reads ${shownKey(`.${use.key}`)}, which ${lack}, so ${outcome}.`,
          advice: keyHint(use, names) ?? `${remedy}, or read it with \`index\` if it is optional.`,
          key: `${text.key ?? 'literal'}/${use.key}`,
          severity: isEvaluated(use) ? 'error' : 'warning',
          ...verdict,
        });
      }
    }
    if (complete || !engine) return;
    asList(templateOf(resource).templateFrom).forEach((source, index) => {
      for (const { path, kind, key, text } of storedTemplates(resource, source, snapshot)) {
        if (text !== null) continue;
        report({
          site: siteInTemplate(resource, ['templateFrom', index, ...path]),
          message: `The ${kind} that \`templateFrom\` names has no key ${shownKey(key)}, so ${resource.title} fails to sync.`,
          advice: `Name a key that the ${kind} has.`,
          key,
        });
      }
    });
  },
};

function verdictOn(
  { guarded, conditional }: KeyUse,
  resource: Resource,
): { outcome: string } & Pick<Problem, 'effect' | 'releases'> {
  const strict = releasesSince(resource, '0.9.19');
  const certainty = strict ? resource.runs(strict) : 'always';
  if (guarded) return { outcome: 'the sync fails from 0.9.19, even with a test or a default', releases: strict };
  const when = conditional ? ' when that part runs' : '';
  if (certainty === 'always') return { outcome: `the sync fails${when}` };
  return certainty === 'never'
    ? { outcome: `the Secret gets the text \`<no value>\`${when}`, effect: 'wrong' }
    : { outcome: `the sync fails${when}, or before 0.9.19 the Secret gets the text \`<no value>\`` };
}
