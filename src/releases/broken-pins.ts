import { isRetired, sideFolderOf } from '../deploy/environments/side-folders';
import { workloadKinds } from '../deploy/installs/image';
import type { Programs } from '../deploy/installs/programs';
import type { Repository } from '../deploy/repository';
import type { NotChecked } from '../tree/not-checked';
import { unique } from '../util/collections';

const chartKinds = ['HelmRelease', 'HelmChart', 'OCIRepository', 'Application', 'ApplicationSet'];

/** Files that look like a pin and do not parse. Without a word, the release would just seem to be unknown. */
export function brokenPins({ sources, chartFiles }: Repository, programs: Programs): NotChecked[] {
  const naming = (kinds: readonly string[]) => sources.filesNaming((name) => kinds.includes(name));
  const helmfiles = sources.scanned.filter(({ path }) => path.includes('helmfile'));
  const files = [
    ...[...naming(chartKinds), ...chartFiles(), ...helmfiles].filter(programs.namesChart),
    ...naming(workloadKinds).filter(programs.namesImage),
  ];
  return unique(files)
    .filter((file) => !isRetired(file.path) && !sideFolderOf(file.path))
    .filter((file) => sources.read(file).flaws.some(({ rule }) => rule === 'invalid-yaml'))
    .map(({ path }) => ({ file: path, reason: 'it is not valid YAML, so a release that it pins may be missed' }));
}
