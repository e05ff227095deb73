import { directoriesAbove, directoryOf, resolveIn } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { groupBy } from '../../util/collections';
import type { Location } from '../environments/location';
import { isRetired, sideFolderOf } from '../environments/side-folders';
import type { Repository } from '../repository';
import type { GitOps } from './gitops';

const script =
  /\.(?:sh|bash|mk)$|(?:^|\/)(?:Makefile|\.?[Jj]ustfile|Taskfile\.ya?ml|\.gitlab-ci\.yml)$|^\.github\/workflows\/[^/]+$/;

// A command up to the end of its line, or of its last continued line.
const command = /\b(kubectl|kapp)\b(?:\\\r?\n|[^\n#;&|])*/g;

interface Command {
  readonly targets: readonly string[];
  readonly recurses: boolean;
  readonly gitops: GitOps;
}

export interface Commands {
  /** The files and directories that they name. */
  readonly targets: ReadonlySet<string>;
  applying(location: Location, file: string): GitOps | undefined;
}

/** The scripts and workflows that apply files, by `kubectl apply` or `kapp deploy`. */
export function commandsIn({ sources }: Repository): Commands {
  const commands = sources
    .filesAt(script)
    .filter(({ path }) => path.startsWith('.github/') || !(isRetired(path) || sideFolderOf(path)))
    .flatMap((file) =>
      /kubectl|kapp /.test(file.text)
        ? Array.from(file.text.matchAll(command), (match) => commandAt(file, match)).flat()
        : [],
    );
  const byTarget = groupBy(
    commands.flatMap((command) => command.targets.map((target) => ({ target, command }))),
    ({ target }) => target,
  );
  return {
    targets: new Set(byTarget.keys()),
    applying({ directory }, file) {
      if (!byTarget.size) return undefined;
      const naming = [file, directory].flatMap((path) => byTarget.get(path) ?? []);
      const above = directoriesAbove(file).flatMap((path) => byTarget.get(path) ?? []);
      const all = [...naming, ...above.filter(({ command }) => command.recurses)].map(({ command }) => command.gitops);
      return all.find(({ prune }) => prune) ?? all[0];
    },
  };
}

function commandAt(file: SourceFile, { 0: text, 1: program, index }: RegExpExecArray): Command[] {
  if (file.line(file.positionOf(index).line).trimStart().startsWith('#')) return [];
  const words = text
    .split(/(?:\s|\\\r?\n)+/)
    .flatMap((word) => /^(--?[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? word)
    .map((word) => word.replace(/^["']|["']$/g, ''));
  const values = (...names: string[]) => words.filter((_, at) => names.includes(words[at - 1] ?? ''));
  const isOn = (...names: string[]) =>
    names.some((name) => words.includes(name)) && !values(...names).includes('false');
  const isKapp = program === 'kapp';
  if (isKapp ? !words.includes('deploy') : !words.includes('apply') || isOn('--dry-run')) return [];
  // A script may run from the root or from its own folder.
  const targets = values('-f', '--filename', '--file', '-k', '--kustomize').flatMap((path) =>
    ['.', directoryOf(file.path)].flatMap((from) => resolveIn(from, path) ?? []),
  );
  const gitops: GitOps = {
    tool: isKapp ? 'kapp' : words.includes('--applyset') ? 'applyset' : 'kubectl',
    prune: isKapp || isOn('--prune'),
    serverSideApply: isOn('--server-side'),
    selector: values('-l', '--selector')[0],
    sites: { application: { file, offset: index } },
  };
  return [{ targets, recurses: isKapp || isOn('-R', '--recursive'), gitops }];
}
