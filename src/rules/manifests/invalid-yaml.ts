import { fileOf } from '../../manifests/document';
import type { Rule } from '../rule';
import { keyOf, namesSecretKind } from './flaws';

export const invalidYaml: Rule = {
  id: 'invalid-yaml',
  summary: 'kubectl cannot parse a file that names a secret kind',
  severity: 'error',
  effect: 'refused',
  tree(snapshot, report) {
    for (const flaw of snapshot.flawsFor('invalid-yaml')) {
      const { site, message } = flaw;
      const file = fileOf(site);
      if (namesSecretKind(file, snapshot)) report({ site, message, key: keyOf(flaw) });
      else snapshot.skip({ file: file.path, reason: 'it is not valid YAML, and names no secret kind' });
    }
  },
};
