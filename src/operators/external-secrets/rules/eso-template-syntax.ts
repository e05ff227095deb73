import { templateFault } from '../../../rules/go-templates';
import type { Rule } from '../../../rules/rule';
import { templateDataOf } from '../template-data';
import { placeOf, siteInTemplate, templatesOf, templatingKinds } from '../templates';

export const esoTemplateSyntax: Rule = {
  id: 'eso-template-syntax',
  summary: 'A template does not parse, or calls a function in a way that its engine refuses',
  severity: 'error',
  effect: 'fails',
  kinds: templatingKinds,
  resource(resource, report, snapshot) {
    const { texts, engine } = templatesOf(resource, snapshot);
    if (!engine) return;
    for (const text of texts) {
      const fault = templateFault(text.needs, engine, resource, (key) =>
        templateDataOf(resource, snapshot).isAbsent(key),
      );
      if (!fault) continue;
      const { what, ...rest } = fault;
      const message = `The template ${placeOf(text)} ${what}, so ${resource.title} fails to sync.`;
      report({ site: siteInTemplate(resource, text.path), message, ...rest });
    }
  },
};
