import { catalogOf } from '../../catalog/catalog';
import { type Release, spanOf } from '../../catalog/releases';
import { cached, unique } from '../../util/collections';
import type { Candidate } from '../../releases/definitions';
import { conversionFix } from '../../conversions/convert';
import { splitApiVersion } from '../../manifests/manifest';
import type { Resource } from '../../releases/resource';
import { servedVersions, versionNamed } from '../../schema/crd';
import type { Snapshot } from '../../secrets/snapshot';
import type { Problem } from '../rule';

/** What a rule says of every resource that has one API version and meets the same CRDs. */
export interface ServedVerdict extends Omit<Problem, 'site' | 'message' | 'cause'> {
  /** A sentence without its full stop. */
  readonly fact: string;
  /** Completes "..., so the manifest". */
  readonly consequence: string;
}

/** Judges once for each set of CRDs and version, since a tree has few of those and many resources. */
export function perVersion(
  judge: (resource: Resource, candidates: readonly Candidate[], snapshot: Snapshot) => ServedVerdict | undefined,
): (resource: Resource, snapshot: Snapshot) => ServedVerdict | null {
  const verdicts = new WeakMap<readonly Candidate[], Map<string, ServedVerdict | null>>();
  return (resource, snapshot) => {
    const candidates = snapshot.definitions.candidatesFor(resource);
    if (!candidates.length) return null;
    const known = cached(verdicts, candidates, () => new Map<string, ServedVerdict | null>());
    return cached(known, resource.version, () => judge(resource, candidates, snapshot) ?? null);
  };
}

export const problemFrom = (
  { fact, consequence, ...verdict }: ServedVerdict,
  resource: Resource,
  snapshot: Snapshot,
): Problem => ({
  ...verdict,
  site: resource.siteOf(['apiVersion']),
  cause: `${fact}, so each such manifest ${consequence}.`,
  message: `${fact}, so ${resource.title} ${consequence}.`,
  fix: conversionFix(resource, snapshot),
});

export const serves = ({ definition }: Candidate, version: string): boolean =>
  versionNamed(definition, version)?.served === true;

/** The recorded releases that serve the resource's kind at an API version, oldest first. */
export function releasesServing({ operator, kind }: Resource, apiVersion: string): Release[] {
  if (!operator.upstream) return [];
  const catalog = catalogOf(operator.id);
  const [group, version] = splitApiVersion(apiVersion);
  return catalog.releases.filter(
    (release) => versionNamed(catalog.definitionAt(group, kind, release), version)?.served,
  );
}

export const releaseAfter = ({ operator }: Resource, release: Release): Release | undefined => {
  const { releases } = catalogOf(operator.id);
  return releases[releases.indexOf(release) + 1];
};

/** The API version that a candidate prefers for the kind. The kind may have moved to another of the operator's groups. */
export function preferredApiVersion({ operator, group, kind }: Resource, candidate: Candidate): string | undefined {
  const own = servedVersions(candidate.definition).at(-1);
  const release = candidate.releases.at(-1);
  if (own || !release || !operator.upstream) return own && `${group}/${own}`;
  return Object.keys(operator.kinds).flatMap((other) => {
    const version = servedVersions(catalogOf(operator.id).definitionAt(other, kind, release)).at(-1);
    return version ? `${other}/${version}` : [];
  })[0];
}

/** What decides, as the subject of a sentence: "External Secrets 0.17.0", "The CRD in the cluster". */
export function authorityOf({ operator }: Resource, { source, crd, releases }: Candidate): string {
  if (source === 'cluster') return 'The CRD in the cluster';
  if (source === 'supplied') return crd ? `The ${operator.title} CRD in the repository` : 'The CRD given with `--crds`';
  return `${operator.title} ${spanOf(releases)}`;
}

/** The pins and CRDs that a verdict rests on. */
export function groundsOf({ installation, operator }: Resource, candidates: readonly Candidate[]): Problem['related'] {
  const pins = installation.pins.flatMap(({ site, releases }) =>
    site
      ? { site, message: `${operator.title}${releases.length === 1 ? ` ${releases.join()}` : ''} is pinned here.` }
      : [],
  );
  const crds = unique(candidates.flatMap(({ site }) => site ?? []));
  return [...pins, ...crds.map((site) => ({ site, message: 'This is the CRD.' }))];
}
