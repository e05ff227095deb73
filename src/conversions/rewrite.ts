import { holds, type Release } from '../catalog/releases';
import type { Mapping, Path, Value } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { FieldEdit } from '../manifests/edit';

export interface Destination {
  readonly apiVersion: string;
  readonly releases: readonly Release[];
}

/** Collects what a conversion does to one resource. Paths are the built resource's; each edit goes to its writer. */
export class Rewrite {
  readonly edits: { readonly edit: FieldEdit; readonly path: Path }[] = [];
  /** Sentences that say what to look at. Any one makes the conversion one for review. */
  readonly doubts: string[] = [];
  /** New resources that this one needs beside it. Those of one kind and name are written once. */
  readonly companions: Mapping[] = [];

  constructor(
    readonly resource: Resource,
    readonly destination: Destination,
    /** Everywhere that its document is deployed. */
    readonly units: readonly string[],
  ) {}

  reaches(range: string): boolean {
    return holds(this.destination.releases, range) !== 'never';
  }

  set(path: Path, value: Value): void {
    this.edits.push({ path, edit: { op: 'set', site: this.resource.siteOf(path), value } });
  }

  remove(path: Path): void {
    this.edits.push({ path, edit: { op: 'remove', site: this.resource.siteOf(path) } });
  }

  /** Only for a resource that no patch touches. */
  move(path: Path, to: Path): void {
    this.edits.push({ path, edit: { op: 'move', site: this.resource.siteOf(path), to } });
  }

  replace(path: Path, from: string, to: string, occurrence: number): void {
    this.edits.push({ path, edit: { op: 'replace', site: this.resource.siteOf(path), from, to, occurrence } });
  }
}
