import { Repository } from '../../deploy/repository';
import { fileOf } from '../../manifests/document';
import { Overlays } from '../../manifests/kustomize/overlays';
import type { Selection } from '../../manifests/kustomize/step';
import { Sources } from '../../manifests/sources';
import type { Snapshot } from '../../secrets/snapshot';
import { withoutExcluded } from '../../tree/exclusions';
import type { Tree } from '../../tree/source-file';

/** What patches reach from the files that the config ignores. Those are not checked, but they are still deployed. */
export function ignoredSelections({ sources, settings, files, kinds }: Snapshot, whole: Tree): Selection[] {
  if (!settings.config.ignore?.length) return [];
  const { tree } = withoutExcluded(whole, undefined, settings.scope);
  if (tree.size === sources.tree.size) return [];
  const all = new Sources(tree, sources.read, settings.scope);
  const overlays = new Overlays(all, settings.rendered);
  const { selections } = overlays.build(files, new Repository(all, overlays).entryPoints, { wanted: kinds.mayBe });
  return selections.filter(({ site, patches }) =>
    [fileOf(site), ...patches().map(({ file }) => file)].some(({ path }) => !sources.tree.has(path)),
  );
}

/** A kustomization that cannot be read may select any resource by its version. */
export const unreadOverlay = ({ overlays }: Snapshot): string | undefined =>
  overlays.files.find(({ unreadable }) => unreadable)?.path;
