import { isDeepStrictEqual } from 'node:util';
import type { Document } from '../../../manifests/document';
import { Field } from '../../../manifests/field';
import { shownField } from '../../../manifests/field-names';
import { manifestOf } from '../../../manifests/manifest';
import { encryptedIn, sopsFilesIn } from '../../../manifests/sops/encrypted-files';
import { ciphertextOf, encryptionRuleOf, keysOf, type Leaf, leavesOf } from '../../../manifests/sops/encryption';
import { mappingAt, textAt, valueAt } from '../../../manifests/value';
import type { SourceFile } from '../../../tree/source-file';
import { groupBy } from '../../../util/collections';
import type { Problem, Rule } from '../../rule';
import { isEdited } from '../touched';

export const sopsTextEdit: Rule = {
  id: 'sops-text-edit',
  summary: 'A SOPS file was edited as text, which breaks its ciphertext or its MAC',
  severity: 'error',
  effect: 'fails',
  change(change, report) {
    const { base, head } = change;
    const edited = sopsFilesIn(head.sources, head.overlays).filter((file) => isEdited(file, change));
    if (!edited.length) return;
    const earlier = sopsFilesIn(base.sources, base.overlays).flatMap(signedIn);
    const byMac = groupBy(earlier, ({ mac }) => mac);
    const byCiphertext = groupBy(
      earlier.flatMap(({ leaves }) => leaves.filter(isEncrypted)),
      ({ value }) => value,
    );
    for (const file of edited) {
      for (const signed of signedIn(file)) {
        const before = byMac.get(signed.mac) ?? [];
        const problem =
          movedCiphertext(signed, byCiphertext, before) ??
          staleMac(signed, before, head.overlays.decrypted.has(file.path));
        if (problem) report({ ...problem, subject: manifestOf(signed.first) });
      }
    }
  },
};

interface PlacedLeaf extends Leaf {
  readonly document: Document;
}

/** The documents of a file that one MAC covers. */
interface Signed {
  readonly mac: string | undefined;
  readonly first: Document;
  readonly leaves: readonly PlacedLeaf[];
}

const signedIn = (file: SourceFile): Signed[] =>
  Array.from(
    groupBy(encryptedIn(file), ({ value }) => textAt(value, 'sops', 'mac')),
    ([mac, documents]) => ({
      mac,
      first: documents[0],
      leaves: documents.flatMap((document) => leavesOf(document.value).map((leaf) => ({ ...leaf, document }))),
    }),
  );

const isEncrypted = ({ value }: Leaf): boolean => ciphertextOf(value) !== undefined;

/** The file's data key, as it is encrypted to each recipient. */
const dataKeysOf = ({ value }: Document) =>
  leavesOf(mappingAt(value, 'sops')).flatMap((leaf) => (leaf.path.at(-1) === 'enc' ? [leaf.value] : []));

function movedCiphertext(
  { first, leaves }: Signed,
  onBase: ReadonlyMap<unknown, readonly [PlacedLeaf, ...PlacedLeaf[]]>,
  before: readonly Signed[],
): Problem | undefined {
  const rule = encryptionRuleOf(valueAt(first.value, 'sops'));
  const dataKeys = [first, ...before.map((each) => each.first)].flatMap(dataKeysOf);
  const sharesKey = ({ document }: PlacedLeaf) => dataKeysOf(document).some((key) => dataKeys.includes(key));
  for (const { document, path, value } of leaves) {
    const places = onBase.get(value);
    // What the rule does not cover is not decrypted at all, and another rule says so.
    if (!places || rule?.covers(path) === false) continue;
    const site = { document, path, part: 'key' } as const;
    const advice = 'Undo the edit, and make it again with `sops edit`.';
    if (!places.some((place) => isDeepStrictEqual(keysOf(place.path), keysOf(path)))) {
      const message = `The ciphertext at ${shownField(path)} was encrypted under ${shownField(keysOf(places[0].path))}. sops binds a value to the keys above it, so the file no longer decrypts.`;
      return { site, message, advice };
    }
    if (before.length && dataKeys.length && !places.some(sharesKey)) {
      const message = `The ciphertext at ${shownField(path)} comes from another file. Each file has a data key of its own, so this one no longer decrypts.`;
      return { site, message, advice };
    }
  }
  return undefined;
}

/** The MAC is a hash of the values in their order, bound to the time of the last edit: `Tree.Encrypt` in sops.go. */
function contentOf({ first, leaves }: Signed) {
  const onlyEncrypted = Field.in(first).at('sops', 'mac_only_encrypted').flag;
  const counts = (leaf: Leaf) => leaf.value !== null && leaf.value !== '' && (!onlyEncrypted || isEncrypted(leaf));
  const path = ['sops', 'lastmodified'];
  const time = { document: first, path, value: valueAt(first.value, ...path) ?? null };
  return [...leaves.filter(counts), time].map((leaf) => ({
    ...leaf,
    text: JSON.stringify(leaf.value).replaceAll('"', ''),
  }));
}

function staleMac(signed: Signed, before: readonly Signed[], isChecked: boolean): Problem | undefined {
  const now = contentOf(signed);
  const edits = before.map(contentOf).map((old) => now.find(({ text }, index) => text !== old[index]?.text));
  const [edit] = edits;
  if (!edit || edits.includes(undefined)) return undefined;
  const outcome = isChecked
    ? 'KSOPS checks the MAC, so the build fails.'
    : '`sops edit` and `sops decrypt` will refuse the file, though Flux and an operator in the cluster do not check the MAC.';
  return {
    site: { document: edit.document, path: edit.path, part: 'key' },
    message: `This SOPS file changed and its MAC did not. ${outcome}`,
    advice: 'Undo the edit and make it with `sops edit`, or save a real change through `sops edit --ignore-mac`.',
    key: 'mac',
    ...(!isChecked && { severity: 'warning', effect: 'advice' }),
  };
}
