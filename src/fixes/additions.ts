import type { Amendment } from '../conversions/hand-over';
import type { Edit } from '../manifests/edit';
import { listAt, textAt, type Value } from '../manifests/value';
import type { Snapshot } from '../secrets/snapshot';
import { lazy } from '../util/collections';
import type { Migration } from './migrations';
import { yamlOf } from './text/spelling';

const idOf = (value: Value): string => `${textAt(value, 'kind')}/${textAt(value, 'metadata', 'name')}`;

/** Adds the stores and patches that conversions need. The first to need a store writes it, unless it is there already. */
export function withAdditions(migrations: readonly Migration[], { resources, overlays }: Snapshot): Migration[] {
  const present = lazy(() => new Set(resources.map(({ document }) => idOf(document.value))));
  const patchCounts = new Map<string, number>();
  const patchFor = ({ overlay, target, operations }: Amendment): Edit[] => {
    const kustomization = overlays.kustomizations.get(overlay);
    if (!kustomization) return [];
    const index = patchCounts.get(overlay) ?? listAt(kustomization.fields, 'patches').length;
    patchCounts.set(overlay, index + 1);
    const value = { target, patch: `${yamlOf(operations)}\n` };
    return [{ op: 'set', site: kustomization.siteOf(['patches', index]), value }];
  };

  return migrations.map((migration) => {
    const stores = migration.stores.filter(({ value }) => !present().has(idOf(value)) && present().add(idOf(value)));
    const added = [
      ...stores.map(({ site, value }): Edit => ({ op: 'prepend', site, value })),
      ...[...stores, migration].flatMap(({ amendments }) => amendments.flatMap(patchFor)),
    ];
    return added.length ? { ...migration, edits: [...migration.edits, ...added] } : migration;
  });
}
