import type { GitOps } from '../../releases/pin';
import type { Document } from '../../manifests/document';
import type { CustomOperator } from '../../operators/custom';
import type { Severity } from '../../rules/rule';
import { directoryOf } from '../../tree/paths';

export const configFileNames = ['.secrets-preflight.yml', '.secrets-preflight.yaml'];

/** Where the paths in a config file start. One from outside the tree describes the tree's root. */
export const configRoot = (path: string): string => (path.startsWith('../') ? '.' : directoryOf(path));

export type GitOpsConfig = Pick<
  GitOps,
  'tool' | 'version' | 'trackingMethod' | 'instanceLabelKey' | 'prune' | 'selfHeal' | 'serverSideApply' | 'selector'
>;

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
  readonly charts?: readonly { readonly path: string; readonly values?: readonly string[] }[];
}

export interface Config extends ConfigFile {
  /** Absent when there is no config file. */
  readonly document?: Document;
  /** A test for paths from the root, given globs or directories as the config spells them. */
  readonly matcher: (patterns: readonly string[]) => (path: string) => boolean;
}
