import { openWorkspace } from '../../src/run/workspace';
import { readSnapshot } from '../../src/secrets/snapshot';
import { directoryWith } from './repository';

export async function graphOf(files) {
  const { tree, settings } = await openWorkspace({ cwd: directoryWith(files) });
  return (await readSnapshot(tree, settings)).graph;
}
