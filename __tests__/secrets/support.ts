import { openWorkspace } from '../../src/run/workspace';
import { changeBetween } from '../../src/secrets/change';
import { readSnapshot } from '../../src/secrets/snapshot';
import { SourceFile } from '../../src/tree/source-file';
import { contentOf, directoryWith } from '../support/repository';

/** The change that lays `changes` over `files`, without the cost of git. `null` deletes a file. */
export async function changeOf(files, changes) {
  const { tree, settings } = await openWorkspace({ cwd: directoryWith(files) });
  const later = new Map(tree);
  for (const [path, content] of Object.entries(changes)) {
    if (content === null) later.delete(path);
    else later.set(path, SourceFile.of(path, Buffer.from(contentOf(content))));
  }
  const base = await readSnapshot(tree, { ...settings, side: 'base' });
  return changeBetween(base, await readSnapshot(later, settings, base));
}

export const readersOf = (graph, name) => graph.readers.of(new Set([name])).get(name) ?? [];
