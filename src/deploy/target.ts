import { cached } from '../util/collections';
import type { Manifest } from '../manifests/manifest';
import type { Operator } from '../catalog/operator';
import type { Section } from './configured';
import type { Deployment, GitOps, Installation } from '../releases/pin';
import type { Location } from './environments/location';
import type { gitOpsReader } from './gitops/settings';
import type { Pinned } from '../releases/pinned';

interface Readers {
  readonly pinned: Pinned;
  readonly gitOpsAt: ReturnType<typeof gitOpsReader>;
}

/** A location in one of the config's environments. Few rules ask how it is applied, so that is read on demand. */
export class Place implements Deployment {
  readonly unit: string;
  readonly cluster: string | undefined;
  readonly namespace: string | undefined;
  readonly #installations = new Map<Operator, Installation>();
  #gitops: GitOps | undefined;

  constructor(
    private readonly location: Location,
    private readonly sections: readonly Section[],
    /** Any of the manifests that land here. */
    private readonly manifest: Manifest,
    private readonly readers: Readers,
  ) {
    const suffix = sections[0]?.name ? ` as ${sections[0].name}` : '';
    this.unit = location.unit + suffix;
    this.cluster = location.cluster && location.cluster + suffix;
    this.namespace = location.route[0]?.namespace;
  }

  get gitops(): GitOps {
    const { location, manifest, sections, readers } = this;
    this.#gitops ??= readers.gitOpsAt(
      location,
      manifest,
      Object.assign({}, ...sections.map(({ gitops }) => gitops).reverse()),
    );
    return this.#gitops;
  }

  installationOf(operator: Operator): Installation {
    return cached(this.#installations, operator, () =>
      this.readers.pinned.installationAt(operator, this.location, this.sections),
    );
  }
}
