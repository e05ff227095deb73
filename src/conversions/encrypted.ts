import { perFile } from '../tree/source-file';

export const ciphertextMark = 'ENC[AES256_GCM,';

/** SOPS signs all documents of a file together, so no text edit to any of them is safe. */
export const isEncrypted = perFile(
  (file) => file.text.includes(ciphertextMark) && /^[^#\n]*?ENC\[AES256_GCM,/m.test(file.text),
);
