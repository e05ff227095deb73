import { cached, unique } from '../collections';
import { type SourceFile, tooLarge } from '../tree/source-file';

// A kind or API version in YAML, JSON or HCL, past any tag, anchor or block indicator.
const typeName = /(?:[Kk]ind|api[Vv]ersion)["']?\s*[:=]\s*(?:[!&|>]\S{0,64}\s+){0,3}["']?([\w./-]+)/g;

function scan(text: string): string[] {
  const names: string[] = [];
  for (let match = typeName.exec(text); match?.[1]; match = typeName.exec(text)) names.push(match[1]);
  return names;
}

// Too large to decode, yet the verdict depends on whether it names a secret kind.
function scanInPieces(bytes: Uint8Array): string[] {
  const [piece, overlap] = [1 << 22, 512];
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const names = new Set<string>();
  for (let start = 0; start < buffer.length; start += piece) {
    for (const name of unique(scan(buffer.toString('latin1', start, start + piece + overlap)))) names.add(name);
  }
  return [...names];
}

const scanned = new WeakMap<SourceFile, readonly string[]>();

/** The kinds and API versions that a file names anywhere, found without parsing it. */
export const typeNamesIn = (file: SourceFile): readonly string[] =>
  cached(scanned, file, () => (file.unreadable === tooLarge ? scanInPieces(file.bytes()) : scan(file.text)));
