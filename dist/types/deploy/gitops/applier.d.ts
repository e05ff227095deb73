import type { Field } from '../../manifests/field.js';
import type { EntryPoint, Manifest } from '../../manifests/manifest.js';
import type { GitOps } from './gitops.js';
/** One Argo CD Application source or Flux Kustomization, as overlays and generators leave it. */
export interface Applier {
    readonly manifest: Manifest;
    readonly name: Field;
    /** The `spec` of the Flux Kustomization or Application, and for the latter the source that this stands for. */
    readonly spec: Field;
    readonly source?: Field;
    /** Absent when it applies nothing from this repository. */
    readonly entryPoint?: EntryPoint;
    /** Whether it applies this file from under its directory, where no kustomization or chart decides. */
    readonly takes: (file: string) => boolean;
    /** The cluster that it applies to, when not its own. `address` is absent if a generator or a variable supplies it. */
    readonly destination?: {
        readonly by: 'server' | 'name' | 'kubeconfig';
        readonly address?: string;
    };
    /** The namespace for resources that have none. */
    readonly namespace?: string;
    /** The values that the variables in its path must have for it to apply this directory. */
    readonly variables?: ReadonlyMap<string, string>;
    /** Names that may tell its environment. */
    readonly labels: readonly string[];
    readonly gitops: GitOps;
}
export declare function entryPointsOf(appliers: readonly Applier[]): EntryPoint[];
export declare const gitOpsOf: ({ gitops, name }: Applier) => GitOps;
/** An applier before it is known whether its path is one of this repository. */
export interface Claim extends Omit<Applier, 'entryPoint'> {
    /** The name of the repository that it reads. */
    readonly repository: string;
    /** The repository is certainly the one that it is written in. */
    readonly isOwn?: boolean;
    /** The repository is that of a checkout, by its name. */
    readonly isNamed?: boolean;
    readonly directory?: string;
    readonly overrides?: EntryPoint['overrides'];
}
/** With `--with`, the top of each checkout in the tree, by the name of its repository. */
export type Checkouts = ReadonlyMap<string, string>;
/** The claims of one manifest. */
export interface Claims {
    readonly claims: readonly Claim[];
    /** It has more, which are past the limit. */
    readonly isCut?: boolean;
}
/** The last part of a repository's address, which is the same over SSH and HTTPS, and in a fork or mirror. */
export declare const repositoryNamed: (url: string) => string;
