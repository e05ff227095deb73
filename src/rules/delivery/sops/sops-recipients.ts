import type { Field } from '../../../manifests/field';
import { creationRulesFor, recipientsIn } from '../../../manifests/sops/creation-rules';
import { encryptedIn, sopsFilesIn } from '../../../manifests/sops/encrypted-files';
import { valueAt } from '../../../manifests/value';
import { count, shellWord } from '../../../util/words';
import type { Rule } from '../../rule';

export const sopsRecipients: Rule = {
  id: 'sops-recipients',
  summary: 'A SOPS file is not encrypted to the keys that .sops.yaml names for it',
  severity: 'warning',
  effect: 'fails',
  tree({ sources, overlays }, report) {
    for (const file of sopsFilesIn(sources, overlays)) {
      const rules = creationRulesFor(file.path, sources);
      for (const document of rules.length ? encryptedIn(file) : []) {
        const actual = recipientsIn(valueAt(document.value, 'sops'));
        const [nearest] = rules
          .map((rule) => compared(rule, actual))
          .sort((a, b) => a.missing.length - b.missing.length);
        if (!nearest?.wanted.length || !(nearest.missing.length || nearest.extra.length)) continue;
        const { rule, wanted, missing, extra } = nearest;
        const lacked = missing.length === wanted.length ? 'any key' : `${missing.length} of the ${wanted.length} keys`;
        report({
          site: { document, path: ['sops'], part: 'key' },
          key: `${file.path} ${missing.length ? missing.toSorted().join() : 'extra'}`,
          ...(missing.length
            ? {
                message: `This file is not encrypted to ${lacked} that \`.sops.yaml\` names for it. A cluster that holds only such a key cannot decrypt it.`,
                cause: 'A SOPS file lacks keys that `.sops.yaml` names for it, so their holders cannot decrypt it.',
              }
            : {
                severity: 'notice',
                effect: 'advice',
                message: `This file is also encrypted to ${count(extra.length, 'key')} that \`.sops.yaml\` does not name for it.`,
              }),
          advice: 'Someone who can decrypt the file has to update its keys.',
          command: `sops updatekeys ${shellWord(file.path)}`,
          related: [{ site: rule.site, message: 'This is the rule for its path.' }],
        });
        break;
      }
    }
  },
};

/** A rule may name a PGP key by the end of its fingerprint. */
const isSame = (one: string, other: string): boolean => one.endsWith(other) || other.endsWith(one);

function compared(rule: Field, actual: readonly string[]) {
  const wanted = recipientsIn(rule.value);
  const without = (all: readonly string[], others: readonly string[]) =>
    all.filter((key) => !others.some((other) => isSame(key, other)));
  return { rule, wanted, missing: without(wanted, actual), extra: without(actual, wanted) };
}
