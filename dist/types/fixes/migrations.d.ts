import type { HandedOver } from '../conversions/hand-over.js';
import { type Route } from '../conversions/route.js';
import type { Analysis } from '../findings/analysis.js';
import { type FieldSite } from '../manifests/document.js';
import type { Resource } from '../releases/resource.js';
import type { Brief } from './attempt.js';
import type { Unfixed, Proposal } from './proposal.js';
/** The conversion of resources that have to move together, with the patches that reach them. */
export interface Migration extends Proposal {
    readonly routes: ReadonlyMap<Resource, Route>;
    /** The rest is for a hand-over. Each store goes before the document of its `site`. */
    readonly stores: readonly (NonNullable<HandedOver['store']> & {
        readonly site: FieldSite;
    })[];
    readonly amendments: HandedOver['amendments'];
    readonly successors: HandedOver['successors'];
}
export interface Migrations {
    readonly proposals: readonly Migration[];
    readonly leftOut: readonly Unfixed[];
}
/** The conversions for the resources that are `wanted`, and why the others that need one have none. */
export declare function migrationsIn({ head: snapshot, workspace }: Analysis, { handOver: request, bumps }: Pick<Brief, 'handOver' | 'bumps'>, isAsked: (resource: Resource) => boolean): Migrations;
