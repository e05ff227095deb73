import type { GitOps } from '../context/deployment.js';
import type { Document } from '../manifests/document.js';
import type { CustomOperator } from '../operators/custom.js';
import type { Severity } from '../rules/rule.js';
export declare const configFileNames: string[];
/** Where the paths in a config file start. One from outside the tree describes the tree's root. */
export declare const configRoot: (path: string) => string;
export type GitOpsConfig = Pick<GitOps, 'tool' | 'version' | 'trackingMethod' | 'instanceLabelKey' | 'prune' | 'selfHeal' | 'serverSideApply' | 'selector'>;
export interface DeploymentConfig {
    /** By operator id: a release or a semver range. */
    readonly operators?: Readonly<Record<string, string>>;
    readonly gitops?: GitOpsConfig;
}
interface EnvironmentConfig extends DeploymentConfig {
    readonly name?: string;
    /** Globs or directories, matched against a resource's file and its overlays. */
    readonly paths: readonly string[];
}
/** The content of the config file. Its paths start at the file's directory. */
export interface ConfigFile extends DeploymentConfig {
    readonly version?: 1;
    readonly environments?: readonly EnvironmentConfig[];
    readonly ignore?: readonly string[];
    readonly rules?: Readonly<Record<string, Severity | 'off'>>;
    readonly customOperators?: readonly CustomOperator[];
    /** Values files for rendering a local chart. */
    readonly charts?: readonly {
        readonly path: string;
        readonly values?: readonly string[];
    }[];
}
export interface Config extends ConfigFile {
    /** Absent when there is no config file. */
    readonly document?: Document;
    /** A test for paths from the root, given globs or directories as the config spells them. */
    readonly matcher: (patterns: readonly string[]) => (path: string) => boolean;
}
export {};
