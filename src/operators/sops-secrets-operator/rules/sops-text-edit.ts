import { isDeepStrictEqual } from 'node:util';
import type { Pair } from '../../../secrets/change';
import { groupBy } from '../../../util/collections';
import { shownField } from '../../../manifests/field-names';
import { mappingAt, textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Problem, Rule } from '../../../rules/rule';
import { ciphertextOf, encryptionRuleOf, keysOf, type Leaf, leavesOf } from '../encryption';

export const sopsTextEdit: Rule = {
  id: 'sops-text-edit',
  summary: 'An encrypted SopsSecret was edited as text, which breaks its ciphertext or its MAC',
  severity: 'error',
  effect: 'fails',
  change({ base, edited, added }, report) {
    const earlier = new Map(edited.map(({ before, after }) => [after, before]));
    const touched = [...earlier.keys(), ...added].filter(({ kind }) => kind === 'SopsSecret');
    const operator = touched[0]?.operator;
    if (!operator) return;
    const encryptedOnBase = groupBy(
      base.resourcesOf(operator.id).flatMap(({ value }) => leavesOf(value).filter(isEncrypted)),
      ({ value }) => value,
    );
    for (const after of touched) {
      const before = earlier.get(after);
      const problem = movedCiphertext(after, encryptedOnBase) ?? (before && staleMac({ before, after }));
      if (problem) report({ ...problem, subject: after });
    }
  },
};

const isEncrypted = ({ value }: Leaf): boolean => ciphertextOf(value) !== undefined;

function movedCiphertext(resource: Resource, onBase: ReadonlyMap<unknown, readonly Leaf[]>): Problem | undefined {
  const rule = encryptionRuleOf(mappingAt(resource.value, 'sops'));
  for (const { path, value } of leavesOf(resource.value)) {
    const places = onBase.get(value)?.map((leaf) => keysOf(leaf.path));
    // What the rule does not cover is not decrypted at all, and another rule says so.
    if (!places?.[0] || rule?.covers(path) === false) continue;
    if (places.some((keys) => isDeepStrictEqual(keys, keysOf(path)))) continue;
    return {
      site: resource.siteOf(path, 'key'),
      message:
        `The ciphertext at ${shownField(path)} was encrypted under ${shownField(places[0])}. sops binds a value to the keys ` +
        'above it, so decryption fails and the Secrets are no longer written.',
      advice: 'Undo the edit, and make it again with `sops edit`.',
    };
  }
  return undefined;
}

/** The MAC is of the file as written, so overlays play no part. */
function staleMac({ before, after }: Pair): Problem | undefined {
  const [was, is] = [before.document.value, after.document.value];
  const mac = textAt(is, 'sops', 'mac');
  if (!mac || mac !== textAt(was, 'sops', 'mac')) return undefined;
  const onlyEncrypted = valueAt(is, 'sops', 'mac_only_encrypted') === true;
  const [old = [], now = []] = [was, is].map((value) =>
    leavesOf(value).filter((leaf) => leaf.value !== null && (!onlyEncrypted || isEncrypted(leaf))),
  );
  const firstEdit = now.find((leaf, index) => !isDeepStrictEqual(leaf.value, old[index]?.value));
  if (!firstEdit && old.length === now.length) return undefined;
  return {
    site: { document: after.document, path: firstEdit?.path ?? ['sops', 'mac'], part: 'key' },
    message:
      'This SopsSecret changed and its MAC did not. The operator does not check the MAC, ' +
      'but `sops edit` and `sops decrypt` will refuse the file.',
    advice: 'Undo the edit and make it with `sops edit`, or save a real change through `sops edit --ignore-mac`.',
    key: 'mac',
    severity: 'warning',
    effect: 'advice',
  };
}
