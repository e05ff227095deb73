import { fileOf } from '../../manifests/document';
import { typeNamesInText } from '../../manifests/type-names';
import type { Rule } from '../rule';
import { flawsInSecretFiles, keyOf } from './flaws';

export const lostDocument: Rule = {
  id: 'lost-document',
  summary: 'kubectl drops part of a file without a word',
  severity: 'error',
  effect: 'wrong',
  tree(snapshot, report) {
    for (const flaw of flawsInSecretFiles('lost-document', snapshot)) {
      const { site, message } = flaw;
      const source = 'document' in site ? site.document.yaml : undefined;
      const isOwnText = source?.prefix.length === 0;
      if (isOwnText && !snapshot.kinds.areNamedIn(typeNamesInText(source.text))) continue;
      // With nothing left to apply, kubectl does say so.
      const isEmpty = !snapshot.sources.read(fileOf(site)).documents.length;
      report({ site, message, key: keyOf(flaw), effect: isEmpty ? 'refused' : 'wrong' });
    }
  },
};
