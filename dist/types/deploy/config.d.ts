import type { Document } from '../manifests/document.js';
import type { GitOps } from './gitops/gitops.js';
/** Where the paths in a config file start. One from outside the tree describes the tree's root. */
export declare const configRoot: (path: string) => string;
export type GitOpsConfig = Pick<GitOps, 'tool' | 'version' | 'trackingMethod' | 'instanceLabelKey' | 'prune' | 'selfHeal' | 'serverSideApply' | 'selector'>;
export interface DeploymentConfig {
    /** By operator id: a release or a semver range. */
    readonly operators?: Readonly<Record<string, string>>;
    readonly gitops?: GitOpsConfig;
}
export interface EnvironmentConfig extends DeploymentConfig {
    readonly name?: string;
    /** Globs or directories, matched against a resource's file and its overlays. */
    readonly paths: readonly string[];
}
/** What the config says about what is deployed where. Its paths start at the config file's directory. */
export interface LayoutConfig extends DeploymentConfig {
    readonly environments?: readonly EnvironmentConfig[];
    readonly ignore?: readonly string[];
    /** Values files for rendering a local chart. */
    readonly charts?: readonly {
        readonly path: string;
        readonly values?: readonly string[];
    }[];
}
/** A config file, read. Layers above this one declare the further keys that they need. */
export interface Config extends LayoutConfig {
    /** Absent when there is no config file. */
    readonly document?: Document;
    /** The file that it extends. */
    readonly shared?: Document;
    /** A test for paths from the root, given globs or directories as the config spells them. */
    readonly matcher: (patterns: readonly string[]) => (path: string) => boolean;
}
