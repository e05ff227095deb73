import { lazy } from '../util/collections';
import { UsageError } from '../util/errors';
import { askGit, git, gitBytes, splitOnNul, untrackedIn } from './git';
import { directoryOf, isScanned, resolveIn } from './paths';
import { type Content, SourceFile, type Tree } from './source-file';

/** How a commit differs from the work tree. */
export interface Revision {
  readonly commit: string;
  /** By path: what the commit holds there, or undefined when it lacks the file. */
  readonly differences: ReadonlyMap<string, SourceFile | undefined>;
}

export async function mergeBaseOf(root: string, ref: string): Promise<string> {
  const mergeBase = await askGit(root, ['merge-base', '--end-of-options', ref, 'HEAD']);
  if (mergeBase) return mergeBase;
  const commit = await askGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (!commit) throw new UsageError(`The base ${ref} is not a commit here. Check the name, or fetch it first.`);
  // A shallow clone hides the merge base, but a commit object still names its parents.
  if ((await parentsOf(root, 'HEAD')).includes(commit)) return commit;
  throw new UsageError(`The base ${ref} shares no history with HEAD here. Fetch more with git fetch --unshallow.`);
}

export async function parentsOf(root: string, commit: string): Promise<string[]> {
  const header = (await askGit(root, ['cat-file', 'commit', commit]))?.split('\n\n')[0] ?? '';
  return header.match(/(?<=^parent )\w+$/gm) ?? [];
}

export async function readRevision(root: string, commit: string): Promise<Revision> {
  const [changed, untracked] = await Promise.all([
    git(root, ['diff-index', '-z', '--raw', '--no-renames', '--ignore-submodules', commit, '--']).then(splitOnNul),
    untrackedIn(root),
  ]);
  const differences = new Map<string, SourceFile | undefined>(untracked.map((path) => [path, undefined]));
  const scannedBlobs: string[] = [];
  const scanned = lazy(() => readBlobs(root, scannedBlobs));

  for (let index = 0; index < changed.length; index += 2) {
    const [mode, , blob = ''] = changed[index]?.split(' ') ?? [];
    const path = changed[index + 1] ?? '';
    if (mode === ':000000') {
      differences.set(path, undefined);
      continue;
    }
    if (isScanned(path)) scannedBlobs.push(blob);
    const load = (): Content => {
      const bytes = (isScanned(path) ? scanned() : readBlobs(root, [blob])).get(blob);
      if (!bytes) return { unreadable: 'git does not have its content' };
      if (mode !== ':120000') return bytes;
      const link = resolveIn(directoryOf(path), bytes.toString());
      return link ? { link } : { unreadable: 'it is a link out of the tree' };
    };
    differences.set(path, new SourceFile(path, load));
  }
  return { commit, differences };
}

/** The revision's tree. It shares every unchanged file with the work tree. */
export function treeAt({ differences }: Revision, workTree: Tree): Tree {
  const tree = new Map(workTree);
  for (const [path, file] of differences) {
    if (file) tree.set(path, file);
    else tree.delete(path);
  }
  return tree;
}

function readBlobs(root: string, ids: readonly string[]): Map<string, Buffer> {
  const output = gitBytes(root, ['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
  const blobs = new Map<string, Buffer>();
  for (let offset = 0; offset < output.length; ) {
    const start = output.indexOf('\n', offset) + 1;
    const [id = '', , size] = output.toString('latin1', offset, start - 1).split(' ');
    if (size) blobs.set(id, output.subarray(start, start + Number(size)));
    offset = size ? start + Number(size) + 1 : start;
  }
  return blobs;
}
