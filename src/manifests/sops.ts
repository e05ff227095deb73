import { perFile } from '../tree/source-file';
import { type Document, withValue } from './document';
import { splitApiVersion } from './manifest';
import { rewriteStrings } from './rewrite';
import { isMapping, isOpen, openIf, textAt, Unknown, valueAt } from './value';

const hasSopsBlock = perFile<boolean>(({ text }) => /^sops:/m.test(text));

/** Whether SOPS encrypted the document, or the List that it is in. */
const isEncrypted = ({ value, yaml, file }: Document): boolean =>
  isMapping(valueAt(value, 'sops')) || Boolean(yaml?.prefix.length && hasSopsBlock(file));

/** A document as it is applied once it is decrypted: without the `sops` block, and with each ciphertext unknown. */
export function asDecrypted(document: Document, groupsAppliedEncrypted: ReadonlySet<string>): Document {
  if (!isEncrypted(document) || !isMapping(document.value)) return document;
  const [group] = splitApiVersion(textAt(document.value, 'apiVersion') ?? '');
  if (groupsAppliedEncrypted.has(group)) return document;
  const { sops: _, ...fields } = document.value;
  const value = rewriteStrings(openIf(isOpen(document.value), fields), (text) =>
    text.startsWith('ENC[') ? new Unknown('sops', text) : text,
  );
  return withValue(document, value);
}
