import { Field } from '../manifests/field';
import type { Kustomization } from '../manifests/kustomize/kustomization';
import type { Overlays } from '../manifests/kustomize/overlays';
import type { EntryPoint, Manifest } from '../manifests/manifest';
import type { Sources } from '../manifests/sources';
import { isTerraform } from '../manifests/terraform/read-terraform';
import { textAt } from '../manifests/value';
import type { NotChecked } from '../tree/not-checked';
import { directoryOf, nameOf } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { cached, groupBy, lazy, uniqueBy } from '../util/collections';
import type { Location } from './environments/location';
import { Locator } from './environments/locator';
import { endingStageOf } from './environments/names';
import { isRetired } from './environments/side-folders';
import { type Applier, type Checkouts, entryPointsOf } from './gitops/applier';
import { readAppliers } from './gitops/appliers';
import { Layout } from './gitops/layout';
import { isJinja, jinjaManifestsIn, resourcesOfSet } from './installs/templated';
import { scriptsIn } from './scripts';

/** A manifest or a kustomization in one place where it is applied. */
export interface Placed {
  readonly field: Field;
  readonly location: Location;
}

export interface PlacedManifest extends Placed {
  readonly manifest: Manifest;
}

interface PlacedKustomization extends Placed {
  readonly directory: string;
}

const environmentValues = /(?:^|\/)(?:values[-_./](?!example|sample|schema)[^/]+|[^/]+[-_.]values)\.ya?ml$/;

const isPlainYaml = ({ path, text }: SourceFile): boolean =>
  (!/^(?:apiVersion|kind):/m.test(text) || path.includes('helmfile')) &&
  /(?<!requirements)\.(?:ya?ml|gotmpl)$/.test(path) &&
  !isRetired(path);

/** One revision, with the means to find things in it and to tell where they are applied. */
export class Repository {
  readonly layout: Layout;
  readonly appliers: readonly Applier[];
  readonly entryPoints: readonly EntryPoint[];
  readonly locator: Locator;
  readonly notChecked: readonly NotChecked[];
  readonly #entryPointsAt = lazy(() => groupBy(this.entryPoints, ({ directory }) => directory));
  readonly #byFields = new Map<string, readonly Kustomization[]>();
  readonly #kustomizationLocations = new Map<string, readonly Location[]>();
  readonly #valuesFiles = lazy(() =>
    groupBy(
      this.sources.scanned
        .map(({ path }) => path)
        .filter((path) => path.includes('values') && environmentValues.test(path)),
      (path) => directoryOf(path).replace(/(?:^|\/)values$/, '') || '.',
    ),
  );

  /** The files in which charts name themselves and their dependencies. */
  readonly chartFiles = lazy(() =>
    this.sources.scanned.filter(({ path }) => /(?:^|\/)(?:Chart|requirements)\.yaml$/.test(path)),
  );

  /** YAML that is not a manifest itself, though it may hold some. */
  readonly plainFiles = lazy(() => this.sources.scanned.filter(isPlainYaml));

  readonly terraformFiles = lazy(() =>
    this.sources.scanned.some(({ path }) => isTerraform(path)) ? this.sources.filesAt(/\.(?:tf|tofu|tfvars)$/) : [],
  );

  readonly scripts = lazy(() => scriptsIn(this.sources));

  constructor(
    readonly sources: Sources,
    readonly overlays: Overlays,
    earlier?: Repository,
    checkouts: Checkouts = new Map(),
  ) {
    this.layout = new Layout(sources);
    const { appliers: candidates, notChecked } = readAppliers(sources, overlays, this.layout, checkouts);
    this.notChecked = notChecked;
    this.locator = new Locator(sources, overlays, this.layout, candidates, earlier?.locator);
    // A path with variables fits folders that no cluster chooses.
    this.appliers = candidates.filter((applier) => !applier.variables || this.locator.destinationsOf(applier).length);
    this.entryPoints = entryPointsOf(this.appliers);
  }

  /** The manifests of these kinds in the files that pass `test`, as overlays leave them. */
  manifests(kinds: readonly string[], test: (file: SourceFile) => boolean): PlacedManifest[] {
    const files = this.sources
      .filesNaming((name) => kinds.includes(name))
      .filter((file) => test(file) && !isRetired(file.path));
    if (!files.length) return [];
    const wanted = [...kinds, 'ResourceSet'];
    const { manifests } = this.overlays.build(files, this.entryPoints, {
      wanted: ({ value }) => wanted.includes(textAt(value, 'kind') ?? ''),
    });
    return [...manifests, ...files.filter(({ path }) => isJinja(path)).flatMap(jinjaManifestsIn)]
      .filter(({ unlisted }) => !unlisted)
      .flatMap((manifest) =>
        manifest.kind === 'ResourceSet' ? resourcesOfSet(manifest) : { manifest, field: Field.of(manifest) },
      )
      .filter(({ manifest }) => kinds.includes(manifest.kind))
      .flatMap(({ manifest, field }) => {
        // Unlike `letsencrypt-staging.yaml`, an install that is named after a stage is for that stage.
        const stages = endingStageOf(nameOf(manifest.file));
        return this.locator.locate(manifest).map((location) => ({
          manifest,
          field,
          location: stages.length ? location.with({ paths: [...location.paths, ...stages] }) : location,
        }));
      });
  }

  /** The kustomizations that have one of these fields and whose file passes `test`. */
  kustomizations(fields: readonly string[], test: (file: SourceFile) => boolean): PlacedKustomization[] {
    const having = cached(this.#byFields, fields.join(), () =>
      [...this.overlays.kustomizations.values()].filter((each) => fields.some((name) => name in each.fields)),
    );
    return having
      .filter(({ file }) => test(file) && !isRetired(file.path))
      .flatMap(({ directory, file, siteOf }) => {
        const field = Field.in(siteOf([]).document);
        return this.#locationsOf(directory, file.path).map((location) => ({ field, location, directory }));
      });
  }

  /** In the order in which they take effect, so that an overlay comes after its Kustomize base. */
  innermostFirst(kustomizations: readonly PlacedKustomization[]): PlacedKustomization[] {
    const depthOf = ({ directory }: PlacedKustomization) => this.overlays.including(directory).length;
    return kustomizations.toSorted((a, b) => depthOf(b) - depthOf(a));
  }

  /** The values files of a chart's environments. */
  valuesFilesOf(chart: string): readonly string[] {
    return this.#valuesFiles().get(chart) ?? [];
  }

  /** Where a file that is not a manifest, such as a helmfile, takes effect. */
  locationOf(file: string): Location {
    return this.locator.byPath({ file });
  }

  #locationsOf(directory: string, file: string): readonly Location[] {
    return cached(this.#kustomizationLocations, directory, () => {
      const locations = [directory, ...this.overlays.including(directory)].flatMap((outer) => {
        const overlays = outer === directory ? [outer] : [directory, outer];
        const entryPoints =
          this.#entryPointsAt().get(outer) ?? (this.overlays.including(outer).length ? [] : [undefined]);
        return entryPoints.flatMap((entryPoint) => this.locator.locate({ file, build: { overlays, entryPoint } }));
      });
      return uniqueBy(locations, ({ unit }) => unit);
    });
  }
}
