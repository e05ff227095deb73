import type { Section } from './configured';
import { Location } from './environments/location';
import type { GitOps } from './gitops/gitops';

/** Where one object lands: a location, in one of the config's environments, with what its tool does there. */
export class Target extends Location {
  /** Equal on base and head for the same unit in the same environment of the config. */
  readonly id: string;
  #gitops: GitOps | undefined;

  constructor(
    readonly location: Location,
    /** The parts of the config that hold here, the strongest first. */
    readonly sections: readonly Section[],
    /** Few rules ask how an object is applied, so that is read on demand. */
    private readonly readGitOps: () => GitOps,
    /** The namespace that the tool gives to an object that has none. */
    readonly namespace = location.route[0]?.namespace,
  ) {
    super(
      location,
      location.environments,
      sections.flatMap(({ name }) => name || []),
    );
    this.id = `${location.unit}\0${sections[0]?.name ?? ''}`;
  }

  get gitops(): GitOps {
    this.#gitops ??= this.readGitOps();
    return this.#gitops;
  }
}
