import { holderOf } from '../../manifests/terraform/read-terraform';
import { isMapping, listAt, Unknown, valueAt } from '../../manifests/value';
import type { Rule } from '../rule';
import { kubectlProviderOf } from './kubectl-provider';

export const terraformStringData: Rule = {
  id: 'terraform-string-data',
  summary: "A Terraform provider cannot apply a Secret's stringData",
  severity: 'error',
  effect: 'fails',
  kinds: ['Secret'],
  resource(resource, report, { sources }) {
    const { stringData } = resource.value;
    const block = stringData === undefined ? undefined : holderOf(resource.document)?.block;
    if (!block) return;
    const site = resource.siteOf(['stringData'], 'key');

    if (block.labels[0] === 'kubectl_manifest') {
      if (stringData !== null || kubectlProviderOf(block, sources).release !== '2.0.4') return;
      report({
        site,
        message: `${resource.title} has \`stringData\` with no value, which crashes release 2.0.4 of the kubectl provider.`,
        advice: 'Remove the empty key, or move to 2.1.0 or later.',
        fix: { safety: 'safe', description: 'Removes the empty `stringData`.', edits: [{ op: 'remove', site }] },
      });
      return;
    }
    const isExempt =
      valueAt(block.value, 'computed_fields') instanceof Unknown ||
      listAt(block.value, 'computed_fields').includes('stringData');
    if (isExempt || (isMapping(stringData) && !Object.keys(stringData).length)) return;
    report({
      site,
      severity: 'warning',
      message: `The API server never returns \`stringData\`, so \`kubernetes_manifest\` ends the apply of ${resource.title} with "Provider produced inconsistent result after apply".`,
      advice: 'Use `data` with `base64encode()`, or a `kubernetes_secret_v1`.',
    });
  },
};
