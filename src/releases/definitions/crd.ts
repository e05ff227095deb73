import { cached } from '../../util/collections';
import type { Document, FieldSite } from '../../manifests/document';
import { Manifest } from '../../manifests/manifest';
import { isMapping, listAt, type Mapping, type Path, textAt, Unknown, valueAt } from '../../manifests/value';
import { definitionOf } from '../../schema/crd';
import type { KindDefinition } from '../../schema/definition';

const definitions = new WeakMap<Mapping, KindDefinition | null>();

/** One definition for each CRD value, so that base and head share the work on an unchanged file. */
export const definitionIn = (value: Mapping): KindDefinition | undefined =>
  cached(definitions, value, () => definitionOf(value) ?? null) ?? undefined;

/** A CRD in a file. */
export class Crd {
  constructor(
    readonly manifest: Manifest,
    readonly definition: KindDefinition,
  ) {}

  static among(manifests: readonly Manifest[], group: string, kind: string): Crd[] {
    return manifests.flatMap((manifest) => {
      const definition = definitionIn(manifest.value);
      return definition?.group === group && definition.kind === kind ? new Crd(manifest, definition) : [];
    });
  }

  get site(): FieldSite {
    return this.manifest.siteOf(['metadata', 'name']);
  }

  /** `CRD externalsecrets.external-secrets.io`, as messages name it. */
  get title(): string {
    return `CRD \`${this.definition.plural}.${this.definition.group}\``;
  }

  /** The entry of an API version, or the `spec` of a CRD that lists none by that name. */
  versionPath(version: string): Path {
    const index = listAt(this.manifest.value, 'spec', 'versions').findIndex((each) => textAt(each, 'name') === version);
    return index < 0 ? ['spec'] : ['spec', 'versions', index];
  }

  schemaPath(version: string): Path {
    const own = [...this.versionPath(version), 'schema'];
    return [...(valueAt(this.manifest.value, ...own) ? own : ['spec', 'validation']), 'openAPIV3Schema'];
  }

  /** Whether a template decides if the version is served. */
  leavesOpen(version: string): boolean {
    return valueAt(this.manifest.value, ...this.versionPath(version), 'served') instanceof Unknown;
  }
}

export const asWritten = (documents: readonly Document[]): Manifest[] =>
  documents.flatMap((document) =>
    isMapping(document.value) && document.form !== 'embedded' ? new Manifest(document, document.value) : [],
  );
