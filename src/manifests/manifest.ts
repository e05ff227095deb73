import { cached } from '../util/collections';
import type { Document, FieldSite, Part } from './document';
import { isMapping, type Mapping, type Path, textAt, valueAt } from './value';

/** What Kustomize did on the way from a document to a manifest. */
export interface Build {
  /** The directories of the kustomizations that it passed through, innermost first. The last one is applied. */
  readonly overlays: readonly string[];
  /** The entry point that the build started from, if something in the repository names one. */
  readonly entryPoint?: EntryPoint;
  /** The patches and kustomizations that wrote the field at `path` of the result, last first, then the original. */
  sitesThatWrote(path: Path): readonly [FieldSite, ...FieldSite[]];
}

/** A directory that a GitOps tool applies. */
export interface EntryPoint {
  readonly directory: string;
  /** Kustomize settings that the tool lays on top: a Flux Kustomization's `spec`, an Application's `source.kustomize`. */
  readonly overrides?: { readonly manifest: Manifest; readonly path: Path };
}

/** A Kubernetes object of any kind as it will be applied: a document, with overlays on it if it has any. */
export class Manifest {
  /** These four are empty when absent or unknown. The core group is empty too. */
  readonly apiVersion: string;
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  /** These two are undefined when absent or unknown. */
  readonly name: string | undefined;
  readonly namespace: string | undefined;

  constructor(
    readonly document: Document,
    readonly value: Mapping,
    readonly build?: Build,
    /** It is a patch, or a Kustomize base that no overlay here completes, so what it lacks may come from elsewhere. */
    readonly partial = false,
    /** The kustomization beside it does not list it, so it is probably not applied at all. */
    readonly unlisted = false,
  ) {
    this.apiVersion = textAt(value, 'apiVersion') ?? '';
    [this.group, this.version] = splitApiVersion(this.apiVersion);
    this.kind = textAt(value, 'kind') ?? '';
    this.name = legible(textAt(value.metadata, 'name'));
    this.namespace = legible(textAt(value.metadata, 'namespace'));
  }

  /** The file that declares it. */
  get file(): string {
    return this.document.file.path;
  }

  /** `ExternalSecret db`, as messages name it. */
  get title(): string {
    return this.name ? `${this.kind} ${this.name}` : this.kind;
  }

  siteOf(path: Path, part: Part = 'value'): FieldSite {
    return this.build ? { ...this.build.sitesThatWrote(path)[0], part } : { document: this.document, path, part };
  }

  /** Every file that spells this field out, overridden or not. A wrong key has to be mended in each. */
  sitesOf(path: Path, part: Part = 'value'): FieldSite[] {
    const [first, ...overridden] = this.build?.sitesThatWrote(path) ?? [{ document: this.document, path }];
    const written = overridden.filter((site) => valueAt(site.document.value, ...site.path) !== undefined);
    return [first, ...written].map((site) => ({ ...site, part }));
  }
}

/** A name that SOPS encrypted by mistake is ciphertext, which is never shown. */
const legible = (name: string | undefined) => (!name || name.startsWith('ENC[') ? undefined : name);

const apiVersions = new Map<string, readonly [group: string, version: string]>();

/** Kept, so that the many comparisons of groups are between the same few strings. */
export const splitApiVersion = (apiVersion: string) =>
  cached(apiVersions, apiVersion, (): readonly [group: string, version: string] => {
    const slash = apiVersion.indexOf('/');
    return [slash < 0 ? '' : apiVersion.slice(0, slash), apiVersion.slice(slash + 1)];
  });

export const manifestOf = (document: Document): Manifest | undefined =>
  isMapping(document.value) ? new Manifest(document, document.value) : undefined;
