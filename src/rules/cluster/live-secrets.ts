import type { Site } from '../../manifests/document';
import { type Mapping, textAt } from '../../manifests/value';
import { readable } from '../../secrets/parts';
import type { Snapshot } from '../../secrets/snapshot';
import { type Writer, writersOf } from '../../secrets/writer';
import { shellWord } from '../../util/words';
import { anchorOf, isLive, type Live } from './live';

/** A Secret that exists, and the operator's resource that writes it. */
export interface Occupied {
  readonly written: Writer;
  readonly secret: Mapping;
  readonly site: Site;
  /** `Secret shop/db`. */
  readonly title: string;
  /** The arguments that name it to kubectl. */
  readonly target: string;
}

/** For the resources in Git, and those that are only in the cluster. */
export function occupiedTargets(live: Live, snapshot: Snapshot): Occupied[] {
  if (!live.cluster.secrets.length) return [];
  const writers = [
    ...snapshot.resources.filter(({ isInUse }) => isInUse),
    ...live.resources.filter((object) => !live.manifestsOf(object).length),
  ];
  return writers.flatMap(writersOf).flatMap((written) => {
    const { name, conduct, resource } = written;
    const secret =
      name && !conduct.applied && !conduct.undecided && live.secretNamed(name, readable(written.namespace));
    if (!secret) return [];
    const namespace = textAt(secret, 'metadata', 'namespace') ?? '';
    return {
      written,
      secret,
      site: isLive(resource) ? anchorOf(resource, snapshot) : written.nameSite,
      title: `Secret ${namespace}/${name}`,
      target: `secret ${shellWord(name)} -n ${shellWord(namespace)}`,
    };
  });
}
