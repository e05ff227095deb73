import { isIn } from '../../catalog/releases';
import { holderOf } from '../../manifests/terraform/read-terraform';
import { isList, mappingAt, Unknown, valueAt } from '../../manifests/value';
import { listed } from '../../util/words';
import type { Rule } from '../rule';
import { kubectlProviderOf } from './kubectl-provider';

export const terraformPlanShowsSecret: Rule = {
  id: 'terraform-plan-shows-secret',
  summary: "A kubectl_manifest leaves a Secret's values unmasked in Terraform plans",
  severity: 'warning',
  effect: 'advice',
  kinds: ['Secret'],
  resource(resource, report, { sources }) {
    const block = resource.document.form === 'terraform' ? holderOf(resource.document)?.block : undefined;
    if (block?.labels[0] !== 'kubectl_manifest') return;
    const used = ['data', 'stringData'].filter((key) => resource.value[key]);
    const fields = valueAt(block.value, 'sensitive_fields');

    if (fields instanceof Unknown) return;
    if (isList(fields) && fields.length) {
      const masks = (key: string) => fields.some((each) => each instanceof Unknown || each === key);
      const masksEachKey = (key: string) =>
        Object.keys(mappingAt(resource.value, key)).every((inner) => masks(`${key}.${inner}`));
      const shown = used.filter((key) => !masks(key) && !masksEachKey(key));
      if (!shown.length) return;
      report({
        site: { document: block, path: ['sensitive_fields'], part: 'key' },
        message: `\`sensitive_fields\` replaces the provider's own list, so plans show ${listed(shown.map((key) => `\`${key}\``))} of ${resource.title}.`,
        advice: 'Add `data` and `stringData` to `sensitive_fields`.',
      });
      return;
    }
    if (!used.includes('stringData')) return;
    const { owner, release } = kubectlProviderOf(block, sources);
    // gavinbunney/terraform-provider-kubectl v1.19.0, kubernetes/resource_kubectl_manifest.go.
    const isOriginal = owner === 'gavinbunney';
    if (!isOriginal && !(release && isIn(release, '<2.0.3'))) return;
    report({
      site: resource.siteOf(['stringData'], 'key'),
      message: `${isOriginal ? "Every release of gavinbunney's" : `Release ${release} of the`} kubectl provider masks only \`data\`, so plans show the \`stringData\` of ${resource.title}.`,
      advice: `List \`data\` and \`stringData\` in \`sensitive_fields\`${isOriginal ? '' : ', or move to 2.0.3 or later'}.`,
    });
  },
};
