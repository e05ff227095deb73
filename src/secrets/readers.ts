import type { Operator } from '../catalog/operator';
import { type Deployed, namespaceOf } from '../deploy/deployed';
import type { TextSite } from '../manifests/document';
import type { Overlays } from '../manifests/kustomize/overlays';
import type { Sources } from '../manifests/sources';
import { isTerraform } from '../manifests/terraform/read-terraform';
import type { Value } from '../manifests/value';
import type { Resource } from '../releases/resource';
import { directoryOf } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { cached, groupBy, lazy, unique } from '../util/collections';
import { behaviourOf } from './behaviour';
import { nameKey } from './names';
import { referencesIn, type Usage } from './references';

/** One reference, in one place where its object is applied. */
export interface Reader extends Usage {
  readonly from: Deployed;
  /** Where it looks. Undefined when that is not known. */
  readonly namespace: Value | undefined;
}

/** What the search for readers needs of a revision. */
interface Searched {
  readonly sources: Sources;
  readonly overlays: Overlays;
  readonly operators: readonly Operator[];
  /** Those that name a secret kind. */
  readonly files: readonly SourceFile[];
  readonly deployed: (files: readonly SourceFile[]) => Deployed[];
  readonly asResource: (object: Deployed) => Resource | undefined;
}

/** Past this many names, reading every file is quicker than searching for them. */
const mostNamesSearched = 200;
const workloadKind = /^(?:Pod|Deployment|StatefulSet|DaemonSet|ReplicaSet|Job|CronJob|Rollout|Ingress|HelmRelease)$/;

/** Finds what refers to a name. Most files hold no secret resource, so they are parsed only when they spell one. */
export class Readers {
  readonly #naming = new Map<string, readonly Deployed[]>();

  /** Every reader of the revision. It parses each file that may hold one, so prefer `of`. */
  readonly all = lazy(() => {
    const { sources, files, deployed } = this.revision;
    const objects = deployed(unique([...files, ...sources.filesContaining(/secret|issuer/i)]));
    return objects.filter(({ isInUse }) => isInUse).flatMap((object) => this.in(object));
  });

  constructor(private readonly revision: Searched) {}

  /** The readers of some names, by `nameKey`. One search serves them all, so ask for all at once. */
  of(names: ReadonlySet<string>): ReadonlyMap<string | undefined, readonly Reader[]> {
    const objects = names.size ? this.revision.deployed(filesFor(names, this.revision)) : [];
    const readers = objects.filter(({ isInUse }) => isInUse).flatMap((object) => this.in(object));
    return groupBy(
      readers.filter(({ name }) => names.has(nameKey(name) ?? '')),
      ({ name }) => nameKey(name),
    );
  }

  /** What one object refers to. */
  in(from: Deployed): Reader[] {
    const resource = this.revision.asResource(from);
    const behaviour = resource && behaviourOf(resource.operator);
    const references = resource
      ? (behaviour?.references?.(resource) ?? [])
      : referencesIn(from, this.revision.operators);
    const own = behaviour?.clusterScoped?.includes(from.kind) ? undefined : namespaceOf(from);
    return references.map((reference) => ({ via: 'other', ...reference, from, namespace: reference.namespace || own }));
  }

  /** The objects of no secret kind in the files that spell a name. */
  objectsNaming(name: string): readonly Deployed[] {
    const { sources, deployed, asResource } = this.revision;
    return cached(this.#naming, name, () =>
      deployed(sources.filesContaining(anyOf([name]))).filter((object) => !asResource(object)),
    );
  }

  /** The Secrets that an operator writes because this object is annotated. */
  impliedBy(object: Deployed): string[] {
    return this.revision.operators.flatMap((operator) => behaviourOf(operator).impliedSecrets?.(object) ?? []);
  }

  /** Where Terraform that makes Secrets spells a name. */
  terraformNaming(name: string): TextSite[] {
    return this.revision.sources.scanned.flatMap((file) => {
      const offset =
        isTerraform(file.path) && file.text.includes('"kubernetes_secret') ? file.text.indexOf(`"${name}"`) : -1;
      return offset < 0 ? [] : { file, offset };
    });
  }
}

function anyOf(names: Iterable<string>): RegExp {
  const escaped = Array.from(names, (name) => name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(`(?<![\\w.-])(?:${escaped.join('|')})(?![\\w.-])`);
}

/** The files that spell a name, and the workloads that a patch which spells it may apply to. */
function filesFor(names: ReadonlySet<string>, { sources, overlays, files }: Searched): readonly SourceFile[] {
  if (names.size > mostNamesSearched) return sources.scanned;
  const found = sources.filesContaining(anyOf(names));
  const paths = new Set(found.map(({ path }) => path));
  const directories = new Set(
    overlays.files.filter((file) => paths.has(file.path)).map(({ path }) => directoryOf(path)),
  );
  for (const { directory, inputs, fields } of overlays.kustomizations.values()) {
    // An affix makes a name that no file spells.
    if (fields.namePrefix || fields.nameSuffix || inputs.some((path) => paths.has(path))) directories.add(directory);
  }
  if (!directories.size) return found;
  const reached = new Set([...directories].flatMap((directory) => [directory, ...overlays.including(directory)]));
  const patchable = [...sources.filesNaming((name) => workloadKind.test(name)), ...files];
  return unique([
    ...found,
    ...patchable.filter(({ path }) => overlays.including(path).some((each) => reached.has(each))),
  ]);
}
