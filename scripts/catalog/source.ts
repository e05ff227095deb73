import type { Release } from '../../src/catalog/releases';

/** Somewhere that holds an operator's releases. */
export interface ReleaseSource {
  readonly releases: readonly Release[];
  /** Chart version to release. */
  readonly charts: Readonly<Record<string, Release>>;
  /** The text of each file that holds the release's CRDs. */
  crdFilesOf(release: Release): string[];
}
