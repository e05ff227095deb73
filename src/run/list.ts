import { analyse } from '../findings/analysis';
import { type Inventory, inventoryOf, type InventoryQuery } from '../plan/inventory';
import type { Report } from '../report/report';
import { groupBy, uniqueBy } from '../util/collections';
import { reportOf } from './check';
import type { Options } from './options';
import { openWorkspace } from './workspace';

export type ListOptions = Omit<Options, 'base' | 'baseCommit'> & InventoryQuery;

export interface Listing extends Inventory, Pick<Report, 'version' | 'operators' | 'notChecked'> {
  readonly resources: readonly { readonly kind: string; readonly apiVersion: string; readonly count: number }[];
}

export async function list(options: ListOptions = {}): Promise<Listing> {
  const analysis = await analyse(await openWorkspace(options));
  const { operators, notChecked } = await reportOf(analysis);
  const byType = groupBy(analysis.resources, ({ kind, apiVersion }) => `${kind} ${apiVersion}`);
  const resources = [...byType]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => ({
      kind: group[0].kind,
      apiVersion: group[0].apiVersion,
      count: uniqueBy(group, ({ document }) => document).length,
    }));
  return { version: 1, resources, operators, notChecked, ...inventoryOf(analysis, options) };
}
