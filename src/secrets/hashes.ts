import type { Deployed } from '../deploy/deployed';
import { isBuiltIn } from '../manifests/kustomize/item';
import { localPath } from '../manifests/kustomize/kustomization';
import type { Overlays } from '../manifests/kustomize/overlays';
import type { Sources } from '../manifests/sources';
import { listAt, textAt, type Value } from '../manifests/value';
import { cached } from '../util/collections';

/** The one custom resource whose references Kustomize rewrites by itself. */
const knative = 'serving.knative.dev';
const anyKind = '*';

/** The kinds in which one of a kustomization's `configurations` says that a Secret is named. */
const kindsTaughtBy = (configuration: Value | undefined): string[] =>
  listAt(configuration, 'nameReference')
    .filter((reference) => textAt(reference, 'kind') === 'Secret')
    .flatMap((reference) => listAt(reference, 'fieldSpecs').map((spec) => textAt(spec, 'kind') ?? anyKind));

const taught = new WeakMap<Overlays, ReadonlyMap<string, ReadonlySet<string>>>();

/** By directory. What a kustomization teaches holds for every build that includes it. */
function kindsTaught(overlays: Overlays, sources: Sources): Map<string, Set<string>> {
  const byDirectory = new Map<string, Set<string>>();
  for (const { directory, fields } of overlays.kustomizations.values()) {
    const kinds = listAt(fields, 'configurations').flatMap((entry) => {
      const file = sources.file(localPath(directory, entry) ?? '');
      return file ? kindsTaughtBy(sources.read(file).documents[0]?.value) : anyKind;
    });
    if (fields.crds || fields.transformers) kinds.push(anyKind);
    for (const each of kinds.length ? [directory, ...overlays.including(directory)] : [])
      for (const kind of kinds) cached(byDirectory, each, () => new Set<string>()).add(kind);
  }
  return byDirectory;
}

/** Whether Kustomize may carry the hash of a generated Secret's name into this object's references. */
export function getsHashes(object: Deployed, overlays: Overlays, sources: Sources): boolean {
  if (!object.build || isBuiltIn(object) || object.group === knative) return true;
  const kinds = cached(taught, overlays, () => kindsTaught(overlays, sources)).get(object.build.overlays.at(-1) ?? '');
  return kinds !== undefined && (kinds.has(object.kind) || kinds.has(anyKind));
}
