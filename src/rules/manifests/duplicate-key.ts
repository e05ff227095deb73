import { manifestOf } from '../../manifests/manifest';
import type { Rule } from '../rule';

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  summary: 'A key is written twice, and kubectl drops the first value',
  severity: 'error',
  effect: 'wrong',
  tree(snapshot, report) {
    for (const flaw of snapshot.flawsFor('duplicate-key')) {
      const { site, message } = flaw;
      const subject = 'document' in site ? manifestOf(site.document) : undefined;
      if (!subject || !snapshot.kinds.operatorOf(subject)) continue;
      if ('isHarmless' in flaw)
        report({ site, subject, message, severity: 'warning', advice: 'Remove one of the two.' });
      else report({ site, subject, message, advice: 'Join the two, or remove the one that is not meant.' });
    }
  },
};
