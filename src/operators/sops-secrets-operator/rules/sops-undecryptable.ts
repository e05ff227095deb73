import { shownField } from '../../../manifests/field-names';
import { isMapping, lacks, Unknown } from '../../../manifests/value';
import type { Problem, Rule } from '../../../rules/rule';
import {
  ciphertextOf,
  type EncryptionRule,
  encryptionRuleOf,
  type Leaf,
  leavesOf,
} from '../../../manifests/sops/encryption';

export const sopsUndecryptable: Rule = {
  id: 'sops-undecryptable',
  summary: 'A SopsSecret is not encrypted in the way that its sops block says',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    const { sops } = resource.value;
    if (resource.partial) return;
    if (lacks(resource.value, 'sops')) {
      report({
        site: resource.siteOf(['kind']),
        message: 'This SopsSecret has no `sops` block, so the operator cannot decrypt it and writes no Secret.',
        advice: 'Encrypt the file with `sops encrypt --encrypted-suffix Templates`.',
        key: 'sops',
      });
    }
    if (!isMapping(sops)) return;
    const rule = encryptionRuleOf(sops);
    // A wrong rule spoils every value at once, so each sort of fault is reported once.
    const reported = new Set<string>();
    for (const leaf of leavesOf(resource.value)) {
      const fault = faultIn(leaf, rule);
      if (!fault || reported.has(fault.key)) continue;
      reported.add(fault.key);
      if (!snapshot.validator.isInvalidAt(resource, ...leaf.path))
        report({ site: resource.siteOf(leaf.path, 'key'), ...fault });
    }
  },
};

function faultIn({ path, value }: Leaf, rule?: EncryptionRule): (Omit<Problem, 'site'> & { key: string }) | undefined {
  if (value === null || value === '' || value instanceof Unknown) return undefined;
  const ciphertext = ciphertextOf(value);
  if (!ciphertext) {
    if (!rule?.covers(path)) return undefined;
    return {
      key: 'plain',
      message: `${shownField(path)} is plain text where \`sops.${rule.field}\` expects ciphertext, so decryption fails and no Secret is written.`,
      advice: 'Take the value out, add it again with `sops edit`, and rotate it if it is a secret.',
    };
  }
  if (path[0] !== 'spec') {
    return {
      key: 'metadata',
      message: `${shownField(path)} is encrypted, but Kubernetes has to read it before the operator decrypts anything.`,
      advice: 'Encrypt the file again with a rule that covers only the templates: `--encrypted-suffix Templates`.',
      severity: path[1] === 'annotations' ? 'warning' : 'error',
    };
  }
  if (rule && !rule.covers(path)) {
    return {
      key: 'uncovered',
      message: `${shownField(path)} is ciphertext that \`sops.${rule.field}\` does not cover, so it is never decrypted and the operator takes the ciphertext for the value.`,
      advice: 'Restore the rule and the key names that it was encrypted with, and make the change with `sops edit`.',
      effect: 'wrong',
    };
  }
  if (!['int', 'float', 'bool'].includes(ciphertext.type) || path.length < 4) return undefined;
  return {
    key: path.join(),
    message: `${shownField(path)} decrypts to a value of type ${ciphertext.type}. The operator takes only strings, and writes no Secret.`,
    advice: 'Put the value in quotes with `sops edit`.',
  };
}
