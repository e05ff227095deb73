import type { SourceFile, Tree } from '../tree/source-file';
import type { Reading } from './document';
import { readYaml } from './yaml/read-yaml';

export interface ReadingSettings {
  /** The input is final: nothing in it is a placeholder or a patch. */
  readonly rendered: boolean;
  /** Objects of these API groups reach the cluster encrypted, so their `sops` block and ciphertext are plain fields. */
  readonly groupsAppliedEncrypted: ReadonlySet<string>;
}

const readings = new WeakMap<SourceFile, Reading>();

/** Picks the reader for each file of a tree. It may load parsers that the tree needs, and only those. */
export async function readerFor(_tree: Tree, _settings: ReadingSettings): Promise<(file: SourceFile) => Reading> {
  return (file) => readings.get(file) ?? readings.set(file, readYaml(file)).get(file) ?? readYaml(file);
}
