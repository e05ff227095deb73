import type { Operator } from '../catalog/operator';
import { holds } from '../catalog/releases';
import { namedLike } from '../deploy/chart-names';
import { Deployed } from '../deploy/deployed';
import type { Manifest } from '../manifests/manifest';
import type { Certainty } from '../util/certainty';
import type { Installation } from './pin';

/** A deployed manifest of a secret kind, with the release of its operator there. */
export class Resource extends Deployed {
  constructor(
    object: Deployed,
    readonly operator: Operator,
    readonly installation: Installation,
  ) {
    super(object, object.target, object.leftOut);
  }

  /** Whether the operator's release here is in a semver range. */
  runs(range: string): Certainty {
    return holds(this.installation.releases, range);
  }

  /** Another reading of the same document, such as a branch of its template. */
  readAs(manifest: Manifest): Resource {
    return new Resource(
      new Deployed(namedLike(this, manifest), this.target, this.leftOut),
      this.operator,
      this.installation,
    );
  }
}

/** A title that tells a resource from one of another operator whose kind has the same name. */
export const titleBeside = ({ title, kind, operator }: Resource, other: Resource): string =>
  kind === other.kind && operator !== other.operator ? `${title} of ${operator.title}` : title;
