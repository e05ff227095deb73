import type { KeyUse } from '../../../util/go/template';
import { shownKey } from '../../../manifests/field-names';
import type { Resource } from '../../../releases/resource';
import { isBlank } from '../../../rules/fields';
import { absentKeys, isEvaluated, keyHint } from '../../../rules/go-templates';
import type { Problem, Rule } from '../../../rules/rule';
import { fetchingKinds, releasesSince, specOf } from '../spec';
import { siteOfText, templatesOf } from '../templates';

export const esoTemplateKey: Rule = {
  id: 'eso-template-key',
  summary: 'A template reads a key that the ExternalSecret does not fetch',
  severity: 'error',
  effect: 'fails',
  kinds: fetchingKinds,
  resource(resource, report) {
    const { texts, fetched } = templatesOf(resource);
    if (!fetched?.size || resource.partial) return;
    for (const text of texts) {
      for (const use of absentKeys(text.needs, fetched)) {
        if (!isBlank(specOf(resource), 'dataFrom')) return;
        const { outcome, ...verdict } = verdictOn(use, resource);
        report({
          site: siteOfText(resource, text),
          message: `The template reads ${shownKey(`.${use.key}`)}, which ${resource.title} does not fetch, so ${outcome}.`,
          advice:
            keyHint(use, fetched) ??
            'Add a `data` item with this `secretKey`, or read it with `index` if it is optional.',
          key: `${text.key}/${use.key}`,
          severity: isEvaluated(use) ? 'error' : 'warning',
          ...verdict,
        });
      }
    }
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
