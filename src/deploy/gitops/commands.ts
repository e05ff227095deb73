import { directoriesAbove } from '../../tree/paths';
import { groupBy } from '../../util/collections';
import type { Location } from '../environments/location';
import type { Repository } from '../repository';
import { callsIn, type ShellCall } from '../scripts';
import type { GitOps } from './gitops';

interface ApplyCommand {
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
export function commandsIn({ scripts }: Repository): Commands {
  const commands = scripts().flatMap(callsIn).flatMap(commandOf);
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

function commandOf(call: ShellCall): ApplyCommand[] {
  const [program] = call.words;
  const isKapp = program?.text === 'kapp';
  const applies = isKapp
    ? call.has('deploy')
    : program?.text === 'kubectl' && call.has('apply') && !call.isOn('--dry-run');
  if (!applies) return [];
  const targets = call.values('-f', '--filename', '--file', '-k', '--kustomize').flatMap((path) => call.pathsTo(path));
  const gitops: GitOps = {
    tool: isKapp ? 'kapp' : call.has('--applyset') ? 'applyset' : 'kubectl',
    prune: isKapp || call.isOn('--prune'),
    serverSideApply: call.isOn('--server-side'),
    selector: call.values('-l', '--selector')[0]?.text,
    sites: { application: program?.site },
  };
  return [{ targets, recurses: isKapp || call.isOn('-R', '--recursive'), gitops }];
}
