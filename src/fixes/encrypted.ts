import { cached } from '../collections';
import type { SourceFile } from '../tree/source-file';

export const ciphertextMark = 'ENC[AES256_GCM,';

const answers = new WeakMap<SourceFile, boolean>();

/** SOPS signs all documents of a file together, so no text edit to any of them is safe. */
export const isEncrypted = (file: SourceFile): boolean =>
  cached(answers, file, () => file.text.includes(ciphertextMark) && /^[^#\n]*?ENC\[AES256_GCM,/m.test(file.text));
