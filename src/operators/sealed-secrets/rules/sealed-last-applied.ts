import { lastApplied } from '../../../secrets/parts';
import { textAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';
import { ownAnnotations, templateAnnotations } from '../binding';

const holdsValues = /"(data|stringData)"\s*:\s*\{\s*"/;

export const sealedLastApplied: Rule = {
  id: 'sealed-last-applied',
  summary: 'A SealedSecret carries the plain Secret in a last-applied-configuration annotation',
  severity: 'error',
  effect: 'exposed',
  resource(resource, report) {
    for (const annotations of [templateAnnotations, ownAnnotations]) {
      const path = [...annotations, lastApplied];
      const applied = textAt(resource.value, ...path);
      // An exported SealedSecret has this annotation too, with only ciphertext in it.
      if (!applied || !holdsValues.test(applied) || /"kind"\s*:\s*"SealedSecret"/.test(applied)) continue;
      report({
        site: resource.siteOf(path, 'key'),
        message: `This annotation of ${resource.title} holds the Secret as it was applied, so anyone who can read the repository has its values.`,
        advice: 'Delete the annotation, and rotate the values.',
      });
    }
  },
};
