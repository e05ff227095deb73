import ignore from 'ignore';
import type { Snapshot } from '../../secrets/snapshot';
import { directoriesAbove, resolveIn } from '../../tree/paths';

/** Whether a file is certainly not in the repository. The config's `ignore`, a link or a submodule may only hide it. */
export function isAbsent(path: string, { sources: { tree }, settings: { config } }: Snapshot): boolean {
  const isHidden = directoriesAbove(path).some((above) => tree.has(above));
  return !tree.get(path)?.exists && !isHidden && !(config.ignore && config.matcher(config.ignore)(path));
}

/** People keep such a file out of Git on purpose, and make it before they build. */
export const isGitIgnored = (path: string, { sources }: Snapshot): boolean =>
  directoriesAbove(path).some((directory) => {
    const patterns = sources.file(resolveIn(directory, '.gitignore') ?? '')?.text;
    const relative = directory === '.' ? path : path.slice(directory.length + 1);
    return patterns !== undefined && ignore({ allowRelativePaths: true }).add(patterns).ignores(relative);
  });
