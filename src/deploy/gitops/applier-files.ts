import { cached } from '../../util/collections';
import type { Overlays } from '../../manifests/kustomize/overlays';
import type { EntryPoint, Manifest } from '../../manifests/manifest';
import type { Sources } from '../../manifests/sources';
import { directoryOf } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';

interface ApplierBuild {
  readonly inputs: readonly unknown[];
  readonly manifests: readonly Manifest[];
}

const none: readonly Manifest[] = [];

/** By first file. Few changes touch appliers or their overlays, so the base can reuse what was built for the head. */
const builds = new WeakMap<SourceFile, ApplierBuild[]>();

/** Files that hold appliers. They are built again only under entry points that make a difference to them. */
export class ApplierFiles {
  /** The directories above them and above their overlays, and those overlays. */
  readonly #holders = new Set(['.']);
  /** Whatever a build of them reads. */
  readonly #inputs: unknown[];

  constructor(
    private readonly files: readonly SourceFile[],
    sources: Sources,
    private readonly overlays: Overlays,
  ) {
    const directories = new Set(files.flatMap(({ path }) => [directoryOf(path), ...overlays.including(path)]));
    for (const directory of directories) {
      for (let above = directory; !this.#holders.has(above); above = directoryOf(above)) this.#holders.add(above);
    }
    this.#inputs = [...files];
    for (const directory of directories) {
      const kustomization = overlays.kustomizations.get(directory);
      this.#inputs.push(kustomization, ...(kustomization?.inputs ?? []).map((path) => sources.file(path)));
      for (const component of kustomization?.components ?? []) directories.add(component);
    }
  }

  /** The same array for as long as the result is the same. */
  build(entryPoints: readonly EntryPoint[]): readonly Manifest[] {
    const [first] = this.files;
    if (!first) return none;
    const above = entryPoints.filter(({ directory }) => this.#holders.has(directory));
    const patched = new Set(above.filter(({ overrides }) => overrides).map(({ directory }) => directory));
    // An outermost overlay that nothing patches is built the same with or without its entry point.
    const telling = above.filter(
      ({ directory }) => patched.has(directory) || this.overlays.including(directory).length,
    );
    const inputs = [...this.#inputs, ...telling.map((each) => (each.overrides ? each : each.directory))];
    const earlier = cached(builds, first, () => []);
    const same = earlier.find(
      (build) => build.inputs.length === inputs.length && inputs.every((input, index) => input === build.inputs[index]),
    );
    if (same) return same.manifests;
    const { manifests } = this.overlays.build(this.files, telling);
    earlier.push({ inputs, manifests });
    return manifests;
  }
}
