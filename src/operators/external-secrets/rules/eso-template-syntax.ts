import { fieldName } from '../../../manifests/value';
import { parseFault } from '../../../rules/go-templates';
import type { Rule } from '../../../rules/rule';
import { fetchingKinds, siteIn } from '../spec';
import { engineOf, templatesOf } from '../templates';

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
    for (const { path, needs } of texts) {
      const fault = parseFault(needs, engine, resource);
      if (!fault) continue;
      const { what, ...rest } = fault;
      const message = `The template in \`${fieldName(path.slice(2))}\` ${what}, so ${resource.title} fails to sync.`;
      report({ site: siteIn(resource, path), message, ...rest });
    }
  },
};
