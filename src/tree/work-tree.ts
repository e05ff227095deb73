import {
  closeSync,
  constants,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ignore from 'ignore';
import { codeOf, UsageError } from '../util/errors';
import { askGit, git, splitOnNul, untrackedIn } from './git';
import { isWithin, pathTest, resolveIn, treePath } from './paths';
import { type Content, SourceFile, type Tree } from './source-file';

export interface Checkout {
  /** Absolute: the top of the repository, or outside git the directory that holds the paths. */
  readonly root: string;
  readonly inGit: boolean;
  /** The paths that were asked for, from the root. */
  readonly scope: readonly string[];
}

export async function locateCheckout(cwd: string, paths: readonly string[]): Promise<Checkout> {
  const targets = paths.map((path) => {
    if (!existsSync(resolve(cwd, path))) throw new UsageError(`${path} does not exist. Give a file or a directory.`);
    return realpathSync(resolve(cwd, path));
  });
  const holds = (directory: string) => targets.every((target) => resolveIn('.', treePath(directory, target)));
  let common = targets[0] ?? cwd;
  while ((!statSync(common).isDirectory() || !holds(common)) && common !== dirname(common)) common = dirname(common);

  const top = await askGit(common, ['rev-parse', '--show-toplevel']);
  const root = top ? resolve(top) : holds(cwd) ? cwd : common;
  return { root, inGit: Boolean(top), scope: targets.map((target) => treePath(root, target)) };
}

/**
 * With `whole`, files outside the scope are listed too: pins and bases may be anywhere. `meanwhile` gets the tracked
 * files while git still looks for the others.
 */
export async function readWorkTree(
  { root, inGit, scope }: Checkout,
  whole: boolean,
  meanwhile?: (files: Tree) => Promise<void>,
): Promise<Tree> {
  const load = (path: string) => contentAt(root, path);
  const tree = new Map<string, SourceFile>();
  const isAsked = pathTest(scope);
  const add = (paths: readonly string[]) => {
    for (const path of paths) if (whole || isAsked(path)) tree.set(path, new SourceFile(path, load));
  };

  if (inGit) {
    const tracked = git(root, ['ls-files', '-z', '--cached']).then((listing) => {
      add(splitOnNul(listing));
      return meanwhile?.(tree);
    });
    add((await Promise.all([untrackedIn(root), tracked]))[0]);
  } else if (whole) {
    add(walk(root, '.'));
    await meanwhile?.(tree);
  }

  // A path that was asked for by name is read even when git ignores it.
  for (const asked of scope) {
    if (tree.has(asked) || ((inGit || whole) && holdsAny(asked, tree))) continue;
    add(statSync(join(root, asked)).isDirectory() ? walk(root, asked) : [asked]);
  }
  return tree;
}

function holdsAny(directory: string, tree: Tree): boolean {
  for (const path of tree.keys()) if (isWithin(path, directory)) return true;
  return false;
}

const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/** Most files are small, and for those one buffer and no `stat` halves the time. */
function contentAt(root: string, path: string): Content {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(`${root}/${path}`, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const length = readSync(descriptor, scratch, 0, scratch.length, 0);
    return length < scratch.length ? new Uint8Array(scratch.buffer, 0, length) : readFileSync(descriptor);
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOENT' || code === 'ENOTDIR' || code === 'EISDIR') return 'missing';
    return code === 'ELOOP' ? linkAt(root, path) : { unreadable: `it cannot be read (${code})` };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function linkAt(root: string, path: string): Content {
  if (!existsSync(join(root, path))) return { unreadable: 'it is a link that leads nowhere' };
  const link = resolveIn('.', treePath(root, realpathSync(join(root, path))));
  return link ? { link } : { unreadable: 'it is a link out of the tree' };
}

type IgnoreRule = (path: string) => { ignored: boolean; unignored: boolean };

/** Lists files as git would: by the `.gitignore` files on the way, and without nested repositories. */
function walk(root: string, start: string): string[] {
  const paths: string[] = [];
  const visit = (prefix: string, inherited: readonly IgnoreRule[]): void => {
    let entries;
    try {
      entries = readdirSync(join(root, prefix), { withFileTypes: true });
    } catch (error) {
      throw new UsageError(`${prefix || '.'} cannot be listed (${codeOf(error)}). Make it readable or ignore it.`);
    }
    if (inherited !== none && entries.some(({ name }) => name === '.git')) return;
    const rules = [...inherited];
    if (entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
      const patterns = ignore({ ignorecase: false }).add(readFileSync(join(root, prefix, '.gitignore'), 'utf8'));
      rules.unshift((path) => patterns.test(path.slice(prefix.length)));
    }
    for (const entry of entries) {
      const path = prefix + entry.name + (entry.isDirectory() ? '/' : '');
      const verdict = rules.map((rule) => rule(path)).find(({ ignored, unignored }) => ignored || unignored);
      if (verdict?.ignored || entry.name === '.git' || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) visit(path, rules);
      else if (entry.isFile() || entry.isSymbolicLink()) paths.push(path);
    }
  };
  const none: IgnoreRule[] = [];
  visit(start === '.' ? '' : `${start}/`, none);
  return paths;
}
