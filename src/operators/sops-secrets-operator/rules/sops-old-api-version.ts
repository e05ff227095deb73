import { conversionFix } from '../../../conversions/convert';
import { isMapping } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { unservedVerdict } from '../../../rules/crds/api-version-unserved';
import { groundsOf } from '../../../rules/crds/served';
import type { Problem, Rule } from '../../../rules/rule';
import { shellWord } from '../../../util/words';
import { misreads } from '../behaviour';

export const sopsOldApiVersion: Rule = {
  id: 'sops-old-api-version',
  summary: 'A v1alpha1 or v1alpha2 SopsSecret meets an operator that reads it as v1alpha3',
  severity: 'error',
  effect: 'wrong',
  resource(resource, report, snapshot) {
    if (!misreads(resource) || unservedVerdict(resource, snapshot)) return;
    const fix = conversionFix(resource, snapshot);
    const isEncrypted = isMapping(resource.value.sops);
    report({
      site: resource.siteOf(['apiVersion']),
      ...outcomeFor(resource),
      advice: isEncrypted
        ? 'Convert it to v1alpha3, with `stringData` for `data`. That takes its key: a text edit breaks the ciphertext.'
        : 'Convert it to v1alpha3, with `stringData` for `data`.',
      command: isEncrypted ? `secrets-preflight fix --decrypt --write ${shellWord(resource.file)}` : undefined,
      releases: '>=0.3.0',
      related: groundsOf(resource, []),
      fix,
    });
  },
};

function outcomeFor(resource: Resource): Pick<Problem, 'message' | 'effect'> {
  const readAs = `From 0.3.0 sops-secrets-operator reads a ${resource.version} SopsSecret as v1alpha3`;
  if (resource.version === 'v1alpha1') {
    const dropped = `${readAs}, which has no \`secret_templates\`. It finds no Secrets to write`;
    return resource.runs('>=0.15.0') === 'always'
      ? { effect: 'deleted', message: `${dropped}, and from 0.15.0 deletes those that it wrote before.` }
      : { effect: 'wrong', message: `${dropped}, so they go stale. From 0.15.0 it deletes them.` };
  }
  return {
    message:
      `${readAs}, where \`data\` means base64. A value that happens to be valid base64 becomes other bytes, ` +
      'with the status Healthy, and any other value stops the Secret from being written.',
  };
}
