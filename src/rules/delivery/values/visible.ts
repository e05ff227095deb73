import type { Manifest } from '../../../manifests/manifest';
import { lacks, type Path, textAt } from '../../../manifests/value';
import { decodeBase64 } from '../../../util/go/base64';

/** The value under a key of a plain Secret, a byte to a character. Undefined when it cannot be read from the manifest. */
export function visibleAt({ value }: Manifest, key: string): { path: Path; text: string } | undefined {
  const map = lacks(value, 'stringData', key) ? 'data' : 'stringData';
  const written = textAt(value, map, key);
  const text = map === 'data' && written ? decodeBase64(written)?.toString('latin1') : written;
  return text ? { path: [map, key], text } : undefined;
}
