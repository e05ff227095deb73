import { clusterPath, type ClusterState } from '../../deploy/cluster-state';
import { cached, groupBy } from '../../util/collections';
import { definitionIn } from '../../releases/definitions/crd';
import type { Document, Site } from '../../manifests/document';
import { Manifest } from '../../manifests/manifest';
import { listAt, type Mapping, textAt, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { KindDefinition } from '../../schema/definition';
import type { Snapshot } from '../../secrets/snapshot';
import { SourceFile } from '../../tree/source-file';
import { shellWord } from '../../util/words';

const file = SourceFile.of(clusterPath, '');

type Named = Pick<Resource, 'group' | 'kind' | 'name' | 'namespace'>;

/** An installed CRD. */
interface LiveCrd {
  readonly definition: KindDefinition;
  readonly storedVersions: readonly string[];
  /** A resource of its kind, for asking which pins and CRDs it would meet. */
  readonly sample: Resource;
}

/** The cluster as seen from one revision: its objects meet that revision's pins and CRDs. */
export class Live {
  readonly crds: readonly LiveCrd[];
  readonly resources: readonly Resource[];
  readonly #secrets: ReadonlyMap<string, readonly Mapping[]>;
  readonly #byName: ReadonlyMap<string, readonly Resource[]>;
  readonly #inGit: ReadonlyMap<string, readonly Resource[]>;

  constructor(
    readonly cluster: ClusterState,
    private readonly snapshot: Snapshot,
  ) {
    this.resources = cluster.objects.flatMap((object) => this.#resourceOf(object) ?? []);
    this.crds = cluster.crds.flatMap((crd) => {
      const definition = definitionIn(crd);
      const sample = definition && this.#resourceOf({ apiVersion: `${definition.group}/v1`, kind: definition.kind });
      const storedVersions = listAt(crd, 'status', 'storedVersions').filter((name) => typeof name === 'string');
      return definition && sample ? { definition, storedVersions, sample } : [];
    });
    this.#secrets = groupBy(cluster.secrets, (secret) => textAt(secret, 'metadata', 'name') ?? '');
    this.#byName = groupBy(this.resources, nameKeyOf);
    this.#inGit = groupBy(
      snapshot.resources.filter(({ isInUse }) => isInUse),
      nameKeyOf,
    );
  }

  /** The manifests that describe a live object. One without a namespace may be applied to any. */
  manifestsOf(live: Named): Resource[] {
    return (this.#inGit.get(nameKeyOf(live)) ?? []).filter(({ appliedNamespace }) =>
      mayBeSame(appliedNamespace, live.namespace),
    );
  }

  /** The live object that a manifest describes. */
  objectNamed(named: Named): Resource | undefined {
    return this.#byName.get(nameKeyOf(named))?.find(({ namespace }) => mayBeSame(namespace, named.namespace));
  }

  /** With no namespace known, the Secret of that name if the cluster has only one. */
  secretNamed(name: string, namespace: string | undefined): Mapping | undefined {
    const named = this.#secrets.get(name) ?? [];
    if (namespace) return named.find((secret) => textAt(secret, 'metadata', 'namespace') === namespace);
    return named.length === 1 ? named[0] : undefined;
  }

  #resourceOf(value: Mapping): Resource | undefined {
    const document: Document = { file, value, form: 'plain', offsetOf: () => 0 };
    const [object] = this.snapshot.targets.deploy(new Manifest(document, value));
    return object && this.snapshot.asResource(object);
  }
}

const nameKeyOf = ({ group, kind, name }: Named): string => `${group}/${kind}/${name}`;

const mayBeSame = (namespace: string | undefined, other: string | undefined): boolean =>
  !namespace || !other || namespace === other;

const views = new WeakMap<Snapshot, Live>();

/** Undefined unless a cluster was read. */
export function liveIn(snapshot: Snapshot): Live | undefined {
  const { cluster } = snapshot.settings;
  return cluster && cached(views, snapshot, () => new Live(cluster, snapshot));
}

export const isLive = ({ document }: Resource): boolean => document.file === file;

/** What is only in the cluster is reported at the CRD or the pin that it will meet. */
export const anchorOf = (resource: Resource, { definitions }: Snapshot): Site =>
  resource.installation.pins.find(({ site }) => site)?.site ??
  definitions.candidatesFor(resource).find(({ site }) => site)?.site ?? { file, offset: 0 };

/** `ExternalSecret shop/db`. */
export const liveTitleOf = ({ kind, namespace, name }: Resource): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

/** The arguments that name a live object to kubectl. */
export const kubectlTarget = ({ kind, group, name = '', namespace }: Resource): string =>
  [`${kind.toLowerCase()}.${group}`, name, ...(namespace ? ['-n', namespace] : [])].map(shellWord).join(' ');

export interface Owner {
  readonly kind: string;
  readonly name: string;
  readonly isController: boolean;
}

export const ownersOf = (object: Mapping): Owner[] =>
  listAt(object, 'metadata', 'ownerReferences').map((owner) => ({
    kind: textAt(owner, 'kind') ?? '',
    name: textAt(owner, 'name') ?? '',
    isController: valueAt(owner, 'controller') === true,
  }));

/** Another live resource makes it, as a cluster-wide one makes one for each namespace. */
export const isDerived = ({ value, operator }: Resource): boolean =>
  ownersOf(value).some(({ kind }) => Object.values(operator.kinds).flat().includes(kind));
