import { posix } from 'node:path';
import { isPlainName } from '../manifests/field-names';
import { listAt, type Mapping, type Path, textAt, valueAt } from '../manifests/value';

/**
 * The files of a volume that a container names in variables such as `PASSWORD_FILE`. Many charts pass a password this way,
 * and then nothing else in the pod spells the key. `mount` is the path of an item of `volumeMounts`.
 */
export function filesInEnv(root: Mapping, mount: Path): string[] {
  const container = valueAt(root, ...mount.slice(0, -2));
  const folder = textAt(root, ...mount, 'mountPath')?.replace(/\/+$/, '');
  if (!folder || mount.at(-2) !== 'volumeMounts' || valueAt(root, ...mount, 'subPath')) return [];
  const mounted = listAt(container, 'volumeMounts').map((each) => textAt(each, 'mountPath'));
  return listAt(container, 'env').flatMap((variable) => {
    const path = textAt(variable, 'value') ?? '';
    const { dir, base } = posix.parse(path);
    const isFile = textAt(variable, 'name')?.endsWith('_FILE') && dir === folder && !mounted.includes(path);
    return isFile && !base.includes('$') && isPlainName(base) ? base : [];
  });
}
