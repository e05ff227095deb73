import { below, type FieldSite } from '../../manifests/document';
import { writtenAt } from '../../manifests/edit';
import { addressOf, type Item, itemOf } from '../../manifests/kustomize/item';
import { localPath } from '../../manifests/kustomize/kustomization';
import { byTarget } from '../../manifests/kustomize/selector';
import type { Selection } from '../../manifests/kustomize/step';
import { isList, isMapping, listAt, mappingAt, valueAt } from '../../manifests/value';
import type { Snapshot } from '../../secrets/snapshot';
import { cached } from '../../util/collections';

/** What the `source` and `reject` selectors of replacements reach. A build has no need of those, so it records none. */
export function replacementSelections({ overlays, sources, resources }: Snapshot): Selection[] {
  const selectorsIn = (site: FieldSite, directory: string): FieldSite[] => {
    const value = writtenAt(site);
    if (isList(value)) return value.flatMap((_, index) => selectorsIn(below(site, index), directory));
    const file = site.path.includes('replacements') && sources.file(localPath(directory, valueAt(value, 'path')) ?? '');
    if (file) return sources.read(file).documents.flatMap((document) => selectorsIn({ document, path: [] }, directory));
    const rejects = listAt(value, 'targets').flatMap((target, index) =>
      listAt(target, 'reject').map((_, at) => below(site, 'targets', index, 'reject', at)),
    );
    return [below(site, 'source'), ...rejects].filter((each) => isMapping(writtenAt(each)));
  };

  const replacing = [...overlays.kustomizations.values()].filter(({ fields }) => fields.replacements);
  const itemsIn = new Map<string, Item[]>();
  for (const { document, value: built, build } of replacing.length ? resources : []) {
    const item = { ...itemOf(document, mappingAt(document.value)), formerNames: [addressOf({ value: built })] };
    for (const overlay of build?.overlays ?? []) cached(itemsIn, overlay, () => []).push(item);
  }
  return replacing.flatMap(({ directory, siteOf }) =>
    selectorsIn(siteOf(['replacements']), directory).map((site) => {
      const selector = byTarget(writtenAt(site));
      const matched = (itemsIn.get(directory) ?? []).filter((item) => selector(item) === 'yes');
      return { site, targeted: true, patches: () => [], source: '', overlay: directory, matched, missed: [] };
    }),
  );
}
