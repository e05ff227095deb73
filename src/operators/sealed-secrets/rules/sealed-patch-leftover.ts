import { shownKey } from '../../../manifests/field-names';
import { lacks, mappingAt, textAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';
import { listed } from '../../../util/words';
import { annotationNamed, templateAnnotations } from '../binding';

const keyHolders = [
  ['spec', 'encryptedData'],
  ['spec', 'template', 'data'],
] as const;

export const sealedPatchLeftover: Rule = {
  id: 'sealed-patch-leftover',
  summary: 'A key leaves a SealedSecret that patches its Secret, and stays in the cluster',
  severity: 'warning',
  effect: 'wrong',
  change({ edited }, report) {
    for (const { before, after } of edited) {
      if (after.kind !== 'SealedSecret' || after.partial) continue;
      if (textAt(before.value, ...templateAnnotations, annotationNamed('patch')) !== 'true') continue;
      const removed = keyHolders
        .flatMap((holder) => Object.keys(mappingAt(before.value, ...holder)))
        .filter((key) => keyHolders.every((holder) => lacks(after.value, ...holder, key)));
      if (!removed.length) continue;
      report({
        subject: after,
        site: after.siteOf(keyHolders[0], 'key'),
        message: `${after.title} only patches its Secret, so ${listed(removed.map(shownKey))} will stay in the cluster.`,
        advice: 'Remove what is left from the live Secret by hand.',
        releases: '>=0.23.0',
      });
    }
  },
};
