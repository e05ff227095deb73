/** The bytes that Go's `base64.StdEncoding` reads: padded, in the standard alphabet, with only line breaks skipped. */
export function decodeBase64(text: string): Buffer | undefined {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined) ? Buffer.from(joined, 'base64') : undefined;
}
