import { type Inventory, type InventoryQuery } from '../plan/inventory.js';
import type { Report } from '../report/report.js';
import type { Options } from './options.js';
export type ListOptions = Omit<Options, 'base' | 'baseCommit'> & InventoryQuery;
export interface Listing extends Inventory, Pick<Report, 'version' | 'operators' | 'notChecked'> {
    readonly resources: readonly {
        readonly kind: string;
        readonly apiVersion: string;
        readonly count: number;
    }[];
}
export declare function list(options?: ListOptions): Promise<Listing>;
