import type { Tree } from './tree/source-file';

const largeTreeCharacters = 4_000_000;

/**
 * What a run allocates either dies at once or lasts to the end. On a large tree V8 takes the second kind as a reason to
 * grow its young generation to 128 MB, which buys nothing. The library leaves its host's heap alone.
 */
export function keepHeapSmall(tree: Tree): void {
  let characters = 0;
  for (const file of tree.values()) {
    characters += file.isScanned ? file.text.length : 0;
    if (characters < largeTreeCharacters) continue;
    // Not for a small run, since a changed flag makes V8 drop its cached code.
    return process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1');
  }
}
