import { fileOf } from '../../manifests/document';
import type { Rule } from '../rule';
import { flawsInSecretFiles, keyOf } from './flaws';

// A page that shows a manifest in an indented example is not one, whatever its extension.
const [markdownFence, typeAtMargin] = [/^[ \t]*```/m, /^(?:apiVersion|kind):/m];

export const invalidYaml: Rule = {
  id: 'invalid-yaml',
  summary: 'kubectl cannot parse a file that names a secret kind',
  severity: 'error',
  effect: 'refused',
  tree(snapshot, report) {
    for (const flaw of flawsInSecretFiles('invalid-yaml', snapshot)) {
      const { site, message } = flaw;
      const file = fileOf(site);
      const isProse = !snapshot.settings.rendered && markdownFence.test(file.text) && !typeAtMargin.test(file.text);
      report({ site, message, key: keyOf(flaw), severity: isProse ? 'warning' : 'error' });
    }
  },
};
