import type { Value } from '../../manifests/value';

/** Releases whose direct controller sends `metadata.labels` with prefixed keys and all. */
export const sendsPrefixedLabels = '>=1.124.0 <1.130.1 || 1.130.2';

/** Releases whose direct controller sends `spec.labels` and nothing else. */
export const sendsOnlySpecLabels = '1.130.1 || >=1.131.0 <1.134.0';

export const isOwnKey = (key: string): boolean => key.includes('cnrm.cloud.google.com');

const isLabelText = (text: string): boolean =>
  /^[\p{Ll}\p{Lo}\p{N}_-]{0,63}$/u.test(text) && Buffer.byteLength(text) <= 128;

/** The part of a label that Google Cloud refuses, if any. */
export function invalidPartOf(key: string, value: Value): 'key' | 'value' | undefined {
  if (!/^[\p{Ll}\p{Lo}]/u.test(key) || !isLabelText(key)) return 'key';
  return typeof value === 'string' && !isLabelText(value) ? 'value' : undefined;
}
