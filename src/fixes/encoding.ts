import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { SourceFile } from '../tree/source-file';

export const byteOrderMark = '\uFEFF';

/** Turns text into bytes as the file was saved. Undefined if that would not give back the file's own bytes. */
export function encoderOf(file: SourceFile): ((text: string) => Uint8Array) | undefined {
  const bytes = file.bytes();
  const encoding = getBOMEncoding(bytes);
  const encode = (text: string) => {
    if (!encoding) return Buffer.from(text);
    const encoded = Buffer.from(byteOrderMark + text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
    return encoding === 'utf-16be' ? encoded.swap16() : encoded;
  };
  return encode(file.text).equals(bytes) ? encode : undefined;
}
