import { conversionFix } from '../../../fixes/convert';
import { isMapping, listAt } from '../../../manifests/value';
import type { Resource } from '../../../resource';
import { groundsOf } from '../../../rules/crds/served';
import { isBlank } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { shellWord } from '../../../words';
import { templates } from '../encryption';

export const sopsOldApiVersion: Rule = {
  id: 'sops-old-api-version',
  summary: 'A v1alpha1 or v1alpha2 SopsSecret meets an operator that reads it as v1alpha3',
  severity: 'error',
  effect: 'wrong',
  resource(resource, report, snapshot) {
    const outcome = outcomeFor(resource);
    if (!outcome) return;
    const fix = conversionFix(resource, snapshot);
    const isEncrypted = isMapping(resource.value.sops);
    report({
      site: resource.siteOf(['apiVersion']),
      ...outcome,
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

function outcomeFor(resource: Resource): Pick<Problem, 'message' | 'effect'> | undefined {
  const readAs = `From 0.3.0 sops-secrets-operator reads a ${resource.version} SopsSecret as v1alpha3`;
  if (resource.version === 'v1alpha1') {
    const dropped = `${readAs}, which has no \`secret_templates\`. It finds no Secrets to write`;
    return resource.runs('>=0.15.0') === 'always'
      ? { effect: 'deleted', message: `${dropped}, and from 0.15.0 deletes those that it wrote before.` }
      : { effect: 'wrong', message: `${dropped}, so they go stale. From 0.15.0 it deletes them.` };
  }
  if (resource.version !== 'v1alpha2') return undefined;
  const listed = listAt(resource.value, ...templates);
  if (listed.length && listed.every((template) => isBlank(template, 'data'))) return undefined;
  return {
    message:
      `${readAs}, where \`data\` means base64. A value that happens to be valid base64 becomes other bytes, ` +
      'with the status Healthy, and any other value stops the Secret from being written.',
  };
}
