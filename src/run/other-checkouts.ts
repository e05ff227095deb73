import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Checkouts, repositoryNamed } from '../deploy/gitops/applier';
import { fromOwnRoot, rootForCheckout, rootOf } from '../tree/checkouts';
import { askGit } from '../tree/git';
import { type Content, SourceFile } from '../tree/source-file';
import { locateCheckout, readWorkTree } from '../tree/work-tree';
import { UsageError } from '../util/errors';

/** The checkouts that `--with` names. They are the same on base and head. */
export interface OtherCheckouts {
  readonly files: readonly SourceFile[];
  readonly checkouts: Checkouts;
  /** Where a path of theirs is on disk. */
  readonly onDisk: (path: string) => string;
}

export async function readOtherCheckouts(
  cwd: string,
  ownRoot: string,
  directories: readonly string[],
): Promise<OtherCheckouts> {
  const checkouts = new Map((await namesOfRepository(ownRoot)).map((name) => [name, '.']));
  const onDisk = new Map<string, string>();
  const files: SourceFile[][] = [];
  for (const directory of directories) {
    const found = await locateCheckout(cwd, [directory]);
    const asked = join(found.root, found.scope[0] ?? '.');
    if (found.root === ownRoot && found.inGit)
      throw new UsageError(
        `--with ${directory} is part of this repository, which is read anyway. Name another checkout.`,
      );
    const checkout = found.inGit ? found : { ...found, root: asked, scope: ['.'] };
    if ([...onDisk.values()].includes(checkout.root)) continue;
    const names = await namesOfRepository(checkout.root);
    const label = (names[0] ?? '').replace(/[^\w.-]/g, '-');
    const root = rootForCheckout(onDisk.has(rootForCheckout(label)) ? `${label}-${onDisk.size}` : label);
    onDisk.set(root, checkout.root);
    for (const name of names) if (!checkouts.has(name)) checkouts.set(name, root);
    // A link's target is a path in its own checkout, so the file behind it is read once, under its own name.
    const load = (file: SourceFile) => (): Content =>
      file.exists && file.linkTarget === undefined ? file.bytes() : 'missing';
    const tree = await readWorkTree(checkout, false);
    files.push(Array.from(tree.values(), (file) => new SourceFile(`${root}/${file.path}`, load(file))));
  }
  return {
    files: files.flat(),
    checkouts,
    onDisk: (path) => join(onDisk.get(rootOf(path)) ?? ownRoot, fromOwnRoot(path)),
  };
}

/** What Applications and Flux sources may call it: the last part of its address, or else of its folder. */
async function namesOfRepository(root: string): Promise<string[]> {
  const address = existsSync(join(root, '.git')) ? await askGit(root, ['config', 'remote.origin.url']) : undefined;
  return [address ?? basename(root), basename(root)].map(repositoryNamed);
}
