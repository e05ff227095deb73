import { holds, type Release } from '../catalog/releases';
import type { Document } from '../manifests/document';
import { Declined, type FieldEdit } from '../manifests/edit';
import { fieldName, type Mapping, type Path, Unknown, type Value, valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { Snapshot } from '../secrets/snapshot';
import { ciphertextMark } from './encrypted';

/** What the user said about resources that go to another operator. */
export interface HandOverRequest {
  /** Only the resources of this operator, by its id. `sops` stands for Secrets that SOPS has encrypted. */
  readonly from?: string;
  /** The name of a cluster-wide store that they are to read through, in place of new stores. */
  readonly into?: string;
  /** Writes the new stores, and converts nothing yet. */
  readonly storesOnly?: boolean;
  /** With `--decrypt`, an encrypted document as `sops` reads it. */
  readonly decrypted?: (document: Document) => Value;
}

export interface Destination {
  readonly apiVersion: string;
  readonly releases: readonly Release[];
  readonly snapshot: Snapshot;
  readonly request: HandOverRequest;
}

/** Collects what a conversion does to one resource. Paths are the built resource's; each edit goes to its writer. */
export class Rewrite {
  readonly edits: { readonly edit: FieldEdit; readonly path: Path }[] = [];
  /** Sentences that say what to look at. Any one makes the conversion one for review. */
  readonly doubts: string[] = [];
  /** For a hand-over: the `metadata` and `spec` of new resources that take the place of one that cannot be edited. */
  readonly replacements: Mapping[] = [];

  constructor(
    readonly resource: Resource,
    readonly destination: Destination,
    /** As it is deployed. In a hand-over, `resource` may be an earlier state of it. */
    readonly deployed = resource,
  ) {}

  reaches(range: string): boolean {
    return holds(this.destination.releases, range) !== 'never';
  }

  /** The value at `path`, decrypted if SOPS has encrypted any of it. Only for what is not secret, such as a name. */
  plain(path: Path): Value | undefined {
    const value = valueAt(this.resource.value, ...path);
    if (!JSON.stringify(value)?.includes(ciphertextMark)) return value;
    const { decrypted } = this.destination.request;
    if (!decrypted) throw new Declined(`\`${fieldName(path)}\` is encrypted: add \`--decrypt\``);
    if (typeof value !== 'string')
      this.doubts.push(
        'Labels or annotations that were encrypted are written in the clear: check that none is a secret.',
      );
    return valueAt(decrypted(this.deployed.document), ...path);
  }

  set(path: Path, value: Value): void {
    this.edits.push({ path, edit: { op: 'set', site: this.resource.siteOf(path), value } });
  }

  remove(path: Path): void {
    this.edits.push({ path, edit: { op: 'remove', site: this.resource.siteOf(path) } });
  }

  /** Only for a hand-over, which sees the resource without its patches. */
  move(path: Path, to: Path): void {
    this.edits.push({ path, edit: { op: 'move', site: this.resource.siteOf(path), to } });
  }

  /** As `move`. */
  copy(path: Path, to: Path): void {
    this.edits.push({ path, edit: { op: 'copy', site: this.resource.siteOf(path), to } });
  }

  replace(path: Path, from: string, to: string, occurrence: number): void {
    this.edits.push({ path, edit: { op: 'replace', site: this.resource.siteOf(path), from, to, occurrence } });
  }

  /** Puts `lead` before the text at `path`, which is `old` and may come from a template or a variable. */
  prefix(path: Path, old: Value, lead: string): void {
    if (typeof old === 'string') return this.set(path, lead + old);
    if (old instanceof Unknown && old.source === 'variable')
      return this.set(path, new Unknown('variable', lead + old.text));
    const text = old instanceof Unknown && old.source === 'helm' ? old.text : '';
    const [, piped] = /^\{\{ *([^{}"'-][^{}]*?) *\| *s?quote *\}\}$/.exec(text) ?? [];
    if (piped) return this.replace(path, piped, `print "${lead}" (${piped})`, 0);
    if (!/^\{\{[^-]/.test(text) || /\b(?:s?quote|toJson|toYaml|include|printf)\b/.test(text))
      throw new Declined(`\`${fieldName(path)}\` needs the prefix \`${lead}\`, but is only known at deploy time`);
    this.replace(path, '{{', `${lead}{{`, 0);
  }
}
