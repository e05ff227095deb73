import type { Pair } from '../../../secrets/change';
import { decodeBase64 } from '../../../util/go/base64';
import { shownField } from '../../../manifests/field-names';
import { listAt, mappingAt, type Path } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Rule } from '../../../rules/rule';
import { ciphertextOf } from '../../../manifests/sops/encryption';
import { templates } from '../encryption';

const advice = 'Move the value to `stringData` with `sops edit`, or encode it as base64.';

export const sopsDataNotBase64: Rule = {
  id: 'sops-data-not-base64',
  summary: 'A plain value stands under data in a v1alpha3 SopsSecret, where it is decoded as base64',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    if (resource.version !== 'v1alpha3') return;
    for (const { path, value } of dataOf(resource)) {
      const ciphertext = ciphertextOf(value);
      const mayDecode = ciphertext ? ciphertext.type !== 'str' || ciphertext.length % 4 === 0 : decodeBase64(value);
      if (mayDecode) continue;
      const verdict = ciphertext ? 'is probably not base64: its length is no multiple of four' : 'is not base64';
      report({
        site: resource.siteOf(path, 'key'),
        message: `${shownField(path)} ${verdict}. The operator then writes neither this Secret nor those listed after it.`,
        advice,
        // Base64 may hold line breaks, which count in the length.
        severity: ciphertext ? 'warning' : 'error',
      });
    }
  },
  change({ edited }, report) {
    for (const pair of edited.filter(keepsDataUnderNewVersion)) {
      report({
        subject: pair.after,
        site: pair.after.siteOf(['apiVersion']),
        message:
          'The API version becomes v1alpha3, but the values stay under `data`, which now means base64. ' +
          'They will be decoded to other bytes, or fail to decode.',
        advice,
        effect: 'wrong',
        severity: couldBeBase64Already(pair.before) ? 'warning' : 'error',
      });
    }
  },
};

const dataOf = ({ value }: Resource): { path: Path; value: string }[] =>
  listAt(value, ...templates).flatMap((template, index) =>
    Object.entries(mappingAt(template, 'data')).flatMap(([key, each]) =>
      typeof each === 'string' && each ? { path: [...templates, index, 'data', key], value: each } : [],
    ),
  );

function keepsDataUnderNewVersion({ before, after }: Pair): boolean {
  if (after.kind !== 'SopsSecret' || before.version !== 'v1alpha2' || after.version !== 'v1alpha3') return false;
  const earlier = new Set(dataOf(before).map(({ value }) => value));
  return dataOf(after).some(({ value }) => earlier.has(value));
}

/** An operator that was already decoding the values may have been given base64 on purpose. */
const couldBeBase64Already = (resource: Resource): boolean =>
  resource.runs('>=0.3.0') === 'always' &&
  dataOf(resource).every(({ value }) => (ciphertextOf(value)?.length ?? value.length) % 4 === 0);
