import type { Snapshot } from '../secrets/snapshot';
import { unfollowedLinks } from '../secrets/unread';
import { directoriesAbove } from '../tree/paths';
import { cached, groupBy } from '../util/collections';

const linksByTarget = new WeakMap<Snapshot, Map<string | undefined, readonly { readonly file: string }[]>>();

/** A link may deploy a file to an environment whose release and patches are not taken into account. */
export function doubtsAboutLinks(file: string, snapshot: Snapshot): string[] {
  const links = cached(linksByTarget, snapshot, ({ sources, overlays, files }) =>
    groupBy(unfollowedLinks(sources, overlays, files), (link) => sources.tree.get(link.file)?.linkTarget),
  );
  return (links.size ? [file, ...directoriesAbove(file)] : [])
    .flatMap((path) => links.get(path) ?? [])
    .map((link) => `${link.file} links to it: check that the new form suits what is deployed from there.`);
}
