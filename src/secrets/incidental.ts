import type { Operator } from '../catalog/operator';
import type { Deployed } from '../deploy/deployed';
import type { Targets } from '../deploy/targets';
import type { Overlays } from '../manifests/kustomize/overlays';
import { type Manifest, splitApiVersion } from '../manifests/manifest';
import type { Sources } from '../manifests/sources';
import { typeNamesIn } from '../manifests/type-names';
import type { Pinned } from '../releases/pinned';
import { Resource } from '../releases/resource';
import type { SourceFile } from '../tree/source-file';
import { cached, groupBy, lazy, unique } from '../util/collections';
import type { Reference } from './behaviour';
import { terraformSecretsIn } from './terraform';
import { writersOf } from './writer';

/**
 * A kind that no rule judges as a secret resource, but that the graph needs: it writes a Secret on the side,
 * like a database, or references name it, like an issuer. Without a group and a kind, the marker alone tells it.
 */
export interface IncidentalKind {
  readonly group?: string;
  readonly kind?: string;
  /** Text without which an object is of no interest. It spares the parsing of common kinds. */
  readonly marker?: RegExp;
  /** It counts even where it writes nothing. */
  readonly isNamed?: boolean;
  /** What it needs because of the operator. */
  references?(object: Manifest): readonly Reference[];
}

export interface WithIncidentalKinds extends Operator {
  readonly incidentalKinds?: readonly IncidentalKind[];
}

/** What the graph needs of a revision, besides its secret resources. */
export interface Surroundings {
  readonly sources: Sources;
  readonly overlays: Overlays;
  readonly targets: Targets;
  readonly pinned: Pinned;
  readonly deployed: (files: readonly SourceFile[]) => Deployed[];
  readonly asResource: (object: Deployed) => Resource | undefined;
}

type KindClaim = IncidentalKind & { readonly operator: Operator };

const claimsByKind = new WeakMap<readonly Operator[], ReadonlyMap<string | undefined, readonly KindClaim[]>>();

const claimsOf = (operators: readonly WithIncidentalKinds[]) =>
  cached(claimsByKind, operators, () =>
    groupBy(
      operators.flatMap((operator) => (operator.incidentalKinds ?? []).map((each) => ({ ...each, operator }))),
      ({ kind }) => kind,
    ),
  );

export const claimsTo = (kind: string, operators: readonly Operator[]): readonly KindClaim[] =>
  claimsOf(operators).get(kind) ?? [];

export const claimOn = ({ group, kind }: Manifest, operators: readonly Operator[]): KindClaim | undefined =>
  claimsTo(kind, operators).find((each) => each.group === group);

/** What an object of no secret kind needs because of an operator, such as the issuer in an Ingress's annotation. */
export const impliedReferences = (object: Manifest, operators: readonly Operator[]): readonly Reference[] =>
  claimOn(object, operators)?.references?.(object) ?? [];

/** The objects of incidental kinds that are applied. A file is parsed when its objects are first asked for. */
export class Incidentals {
  readonly #files = lazy(() => {
    const claims = [...claimsOf(this.operators).values()].flat();
    return unique(claims.flatMap((claim) => filesFor(claim, this.surroundings)));
  });
  readonly #inTerraform = lazy(() => {
    const { sources, targets } = this.surroundings;
    return terraformSecretsIn(sources).flatMap((manifest) => targets.deploy(manifest).flatMap(this.#claimed));
  });
  readonly #read = new Set<SourceFile>();
  readonly #objects: Resource[] = [];

  constructor(
    private readonly operators: readonly Operator[],
    private readonly surroundings: Surroundings,
  ) {}

  /** Those in the files whose path passes `test`. The same objects each time. */
  in(test: (path: string) => boolean): Resource[] {
    const unread = this.#files().filter((file) => !this.#read.has(file) && test(file.path));
    for (const file of unread) this.#read.add(file);
    for (const object of unread.length ? this.surroundings.deployed(unread) : [])
      this.#objects.push(...this.#claimed(object));
    return [...this.#objects, ...this.#inTerraform()].filter(({ file }) => test(file));
  }

  readonly #claimed = (object: Deployed): Resource[] => {
    const { asResource, pinned } = this.surroundings;
    if (!object.isInUse || !object.kind || asResource(object)) return [];
    const claim = claimOn(object, this.operators);
    return (claim ? [claim] : (claimsOf(this.operators).get(undefined) ?? [])).flatMap(({ operator, isNamed }) => {
      const resource = new Resource(object, operator, pinned.installationAt(operator, object.target));
      return isNamed || writersOf(resource).length ? resource : [];
    });
  };
}

function filesFor({ group, kind, marker }: IncidentalKind, { sources, overlays }: Surroundings): readonly SourceFile[] {
  if (kind === undefined) return marker ? sources.filesContaining(marker) : [];
  // Kinds such as `Cluster` are common words, so the group has to be named too.
  const files = sources
    .filesNaming((name) => name === kind)
    .filter((file) => !group || typeNamesIn(file).some((name) => splitApiVersion(name)[0] === group));
  if (!marker || !files.length) return files;
  // An overlay may bring the marker.
  const isMarked = (file: SourceFile | undefined) => file !== undefined && marker.test(file.text);
  const marking = new Set(
    [...overlays.kustomizations.values()]
      .filter(({ file, inputs }) => isMarked(file) || inputs.some((path) => isMarked(sources.file(path))))
      .flatMap(({ directory }) => [directory, ...overlays.including(directory)]),
  );
  return files.filter(
    (file) => isMarked(file) || (marking.size > 0 && overlays.including(file.path).some((each) => marking.has(each))),
  );
}
