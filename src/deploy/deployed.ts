import { kustomizationFile } from '../manifests/kustomize/kustomization';
import { Manifest } from '../manifests/manifest';
import { Unknown, valueAt } from '../manifests/value';
import type { Certainty } from '../util/certainty';
import type { Target } from './target';

/** A manifest in one place where it lands. One that lands in two environments is judged once for each. */
export class Deployed extends Manifest {
  constructor(
    manifest: Manifest,
    readonly target: Target,
    /** Why it is not applied, if it is not. */
    readonly leftOut = target.leftOut,
  ) {
    super(manifest.document, manifest.value, manifest.build, manifest.partial, manifest.unlisted);
  }

  /** `sometimes` when nothing in the repository is seen to apply it, or to leave it out. */
  get applied(): Certainty {
    if (this.leftOut) return 'never';
    return this.target.route.length || this.document.form === 'terraform' ? 'always' : 'sometimes';
  }

  /** Whether it counts as being in a cluster: as a writer, as a reader, or in a plan. */
  get isInUse(): boolean {
    return !this.leftOut && !this.unlisted;
  }

  /** Its own namespace, or the one that the GitOps tool gives it. */
  get appliedNamespace(): string | undefined {
    return this.namespace ?? (this.value.metadata === undefined ? undefined : this.target.namespace);
  }
}

/** A namespace, or the expression that gives it. Undefined when it is left to whoever applies the object. */
export type Namespace = string | Unknown | undefined;

export function namespaceOf(object: Deployed): Namespace {
  if (object.namespace) return object.namespace;
  const written = valueAt(object.value.metadata, 'namespace');
  return written instanceof Unknown && !written.text.includes('.Release.Namespace') ? written : object.appliedNamespace;
}

/** A patch, or a file that nothing applies. An incomplete Kustomize base is partial too, but is a real object. */
export const isPatch = ({ partial, build }: Deployed): boolean => partial && !build;

/** A Secret from Kustomize's generator, whose name changes with its content. */
export const hasHashedName = ({ document }: Deployed): boolean =>
  document.conditional === true && kustomizationFile.test(document.file.path);

/** It is a whole object, and no branch of a template decides whether it exists. */
export const isCertain = ({ partial, document }: Deployed): boolean =>
  !partial && !document.conditional && !document.speculative;
