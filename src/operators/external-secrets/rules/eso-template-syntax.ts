import { shownField } from '../../../manifests/field-names';
import { parseFault } from '../../../rules/go-templates';
import type { Rule } from '../../../rules/rule';
import { fetchingKinds } from '../spec';
import { engineOf, siteOfText, templatesOf } from '../templates';

export const esoTemplateSyntax: Rule = {
  id: 'eso-template-syntax',
  summary: 'A template does not parse, or calls a function that its engine lacks',
  severity: 'error',
  effect: 'fails',
  kinds: fetchingKinds,
  resource(resource, report) {
    const { texts } = templatesOf(resource);
    const engine = texts.length ? engineOf(resource) : undefined;
    if (!engine) return;
    for (const text of texts) {
      const fault = parseFault(text.needs, engine, resource);
      if (!fault) continue;
      const { what, ...rest } = fault;
      const message = `The template in ${shownField([...text.holder, text.key])} ${what}, so ${resource.title} fails to sync.`;
      report({ site: siteOfText(resource, text), message, ...rest });
    }
  },
};
