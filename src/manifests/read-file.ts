import { cached, lazy } from '../collections';
import type { SourceFile, Tree } from '../tree/source-file';
import type { Reading } from './document';
import { unread } from './masking/read-masked';
import { isTerraform, needsHcl, readTerraform } from './terraform/read-terraform';
import { readYaml } from './yaml/read-yaml';

export interface ReadingSettings {
  /** The input is final: nothing in it is a placeholder or a patch. */
  readonly rendered: boolean;
  /** Objects of these API groups reach the cluster encrypted, so their `sops` block and ciphertext are plain fields. */
  readonly groupsAppliedEncrypted: ReadonlySet<string>;
}

const readings = new WeakMap<SourceFile, Reading>();
const hclParser = lazy(async () => (await import('./terraform/parser')).loadHclParser());

/** Picks the reader for each file of a tree. It may load parsers that the tree needs, and only those. */
export async function readerFor(tree: Tree, _settings: ReadingSettings): Promise<(file: SourceFile) => Reading> {
  const parse = [...tree.values()].some((file) => isTerraform(file.path) && needsHcl(file)) && (await hclParser());
  return (file) => {
    if (!isTerraform(file.path)) return cached(readings, file, () => readYaml(file));
    return parse ? cached(readings, file, () => readTerraform(file, parse)) : unread();
  };
}
