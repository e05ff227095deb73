import type { Analysis } from '../findings/analysis.js';
import type { ListedSecret, UnwrittenSecret } from './shapes.js';
export interface Inventory {
    readonly secrets: readonly ListedSecret[];
    readonly unwritten: readonly UnwrittenSecret[];
}
/** Questions to the inventory. A Secret is listed when it answers all that are asked. */
export interface InventoryQuery {
    /** `NAME` or `NAMESPACE/NAME`. */
    readonly secret?: string;
    /** A workload or another object that reads Secrets, in the same form. */
    readonly reader?: string;
    /** The name or path of a secret in a store. */
    readonly remoteKey?: string;
    /** Only the Secrets that nothing here reads. */
    readonly unread?: boolean;
    /** Only the Secrets that are read, and that nothing here writes. */
    readonly unwritten?: boolean;
}
export declare function inventoryOf({ head, resources, workspace }: Analysis, query?: InventoryQuery): Inventory;
