import type { NotChecked } from './not-checked';
import { isScanned, isWithin } from './paths';
import type { Tree } from './source-file';

// Other hidden folders, such as .k8s and .helm, are often what is deployed.
const archive =
  /^(?:.*?\/)??[._]+(?:(?:archiv|attic|graveyard|disabled|deprecated|retired|unused|trash)[\w-]*|old|bak|backups?)(?=\/)/;

/** The tree without ignored paths, and without hidden archive folders unless the scope is inside one. */
export function withoutExcluded(
  whole: Tree,
  isIgnored: ((path: string) => boolean) | undefined,
  scope: readonly string[],
): { tree: Tree; notChecked: NotChecked[] } {
  const archives = new Set<string>();
  const excluded = new Set<string>();
  for (const path of whole.keys()) {
    if (isIgnored?.(path)) excluded.add(path);
    else if (/(?:^|\/)[._]/.test(path)) {
      const folder = archive.exec(path)?.[0];
      if (!folder || scope.some((asked) => isWithin(asked, folder))) continue;
      excluded.add(path);
      if (isScanned(path)) archives.add(folder);
    }
  }
  return {
    tree: excluded.size ? new Map([...whole].filter(([path]) => !excluded.has(path))) : whole,
    notChecked: Array.from(archives, (file) => ({ file, reason: 'it is a hidden archive folder' })),
  };
}
