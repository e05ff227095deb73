import type { Candidate } from '../../releases/definitions';
import { isShipped } from '../../releases/definitions/candidate';
import type { Resource } from '../../releases/resource';
import { compareApiVersions } from '../../schema/crd';
import type { Snapshot } from '../../secrets/snapshot';
import type { Rule } from '../rule';
import {
  authorityOf,
  groundsOf,
  perVersion,
  preferredApiVersion,
  problemFrom,
  releaseAfter,
  releasesServing,
  serves,
  type ServedVerdict,
} from './served';

export const unservedVerdict = perVersion((resource, candidates, snapshot) => {
  const refusing = candidates.filter((candidate) => !serves(candidate, resource.version));
  const [newest] = refusing;
  if (!newest) return undefined;
  const isOpen = !resource.installation.known && candidates.every(isShipped);
  if (refusing.length === candidates.length)
    return isOpen ? neverServed(resource, candidates) : refused(resource, refusing);
  if (isOpen) return newest === candidates[0] ? leftBehind(resource, newest, snapshot) : undefined;
  return {
    severity: 'warning',
    fact: `${authorityOf(resource, newest)}, which may be what is installed, does not serve \`${resource.apiVersion}\``,
    consequence: 'may be refused',
    advice: adviceFor(resource, newest),
    related: groundsOf(resource, candidates),
  };
});

export const apiVersionUnserved: Rule = {
  id: 'api-version-unserved',
  summary: "The operator's release does not serve the manifest's API version or kind",
  severity: 'error',
  effect: 'refused',
  seesEmbedded: true,
  resource(resource, report, snapshot) {
    const verdict = unservedVerdict(resource, snapshot);
    if (!verdict) return;
    const { versionChosenBy } = resource.document;
    if (versionChosenBy === 'cluster') return;
    const doubt = { severity: 'warning', consequence: "is refused if the chart's values choose that version" } as const;
    report(problemFrom(versionChosenBy ? { ...verdict, ...doubt } : verdict, resource, snapshot));
  },
};

const willBeRefused = 'is refused ("no matches for kind"), and no change to it reaches its Secrets';

function refused(resource: Resource, candidates: readonly Candidate[]): ServedVerdict | undefined {
  const { apiVersion, kind, operator } = resource;
  const [newest] = candidates;
  if (!newest) return undefined;
  const whole = { ...newest, releases: candidates.toReversed().flatMap(({ releases }) => releases) };
  const authority = authorityOf(resource, whole);
  const serving = releasesServing(resource, apiVersion);
  const hasMovedOn = candidates.every(({ definition }) => definition) && (serving.length > 0 || !operator.upstream);
  const fact = !preferredApiVersion(resource, newest)
    ? `${authority} ${newest.definition ? 'serves no version of' : 'has no'} ${kind}`
    : `${authority} does not serve \`${apiVersion}\`${hasMovedOn ? '' : ` for ${kind}`}`;

  const doubt = doubtAbout(resource, candidates, newest, serving);
  return {
    severity: doubt ? 'warning' : 'error',
    fact,
    consequence: doubt ?? willBeRefused,
    advice: adviceFor(resource, newest),
    related: groundsOf(resource, candidates),
  };
}

/** The consequence, where the refusal is not certain. */
function doubtAbout(
  resource: Resource,
  candidates: readonly Candidate[],
  newest: Candidate,
  serving: readonly string[],
): string | undefined {
  if (!resource.installation.crdsFollow && candidates.every(isShipped) && serving.length) {
    return 'is refused if the CRDs, which this chart does not install, are of that release too';
  }
  const mayHaveChanged = candidates.some(({ source }) => source === 'nearest') && mayBeNew(resource, newest, serving);
  return mayHaveChanged ? 'is refused unless that changed after the newest release in the catalog' : undefined;
}

/** A version that was dropped does not come back, and none appears below the one that is preferred. */
function mayBeNew({ version }: Resource, { definition }: Candidate, serving: readonly string[]): boolean {
  const preferred = definition?.versions.at(-1)?.name;
  return !serving.length && /^v\d/.test(version) && (!preferred || compareApiVersions(version, preferred) > 0);
}

function neverServed(resource: Resource, candidates: readonly Candidate[]): ServedVerdict {
  const { operator, apiVersion, kind } = resource;
  const right = candidates.flatMap((candidate) => preferredApiVersion(resource, candidate) ?? [])[0];
  return {
    fact: `No release of ${operator.title} serves \`${apiVersion}\` for ${kind}`,
    consequence: willBeRefused,
    advice: right && `Use \`${right}\`.`,
  };
}

/** With the release unknown, the tree's other resources may still show that it is a newer one. */
function leftBehind(resource: Resource, newest: Candidate, snapshot: Snapshot): ServedVerdict | undefined {
  const { operator, apiVersion, installation } = resource;
  const successor = preferredApiVersion(resource, newest);
  const serving = releasesServing(resource, apiVersion);
  const last = serving.at(-1);
  if (!successor || !last) return undefined;
  const peers = snapshot.resourcesOf(operator.id).filter((each) => each.installation === installation && each.isInUse);
  const moved = peers.filter((each) => each.apiVersion === successor).length;
  const stayed = peers.filter((each) => each.apiVersion === apiVersion && each.kind === resource.kind).length;
  const servesBoth = releasesServing(resource, successor).some((release) => serving.includes(release));
  if (!moved || (servesBoth && moved < stayed)) return undefined;
  const from = releaseAfter(resource, last);
  return {
    severity: 'warning',
    fact: `Other manifests use \`${successor}\`, and from ${from} ${operator.title} does not serve \`${apiVersion}\``,
    consequence: 'is refused if you run such a release',
    advice: `Move it to \`${successor}\`, or state the release with \`--operator ${operator.id}=RELEASE\`.`,
  };
}

function adviceFor(resource: Resource, candidate: Candidate): string | undefined {
  const right = preferredApiVersion(resource, candidate);
  const serving = releasesServing(resource, resource.apiVersion);
  const [first, last] = [serving[0], serving.at(-1)];
  const use = right && `Use \`${right}\`.`;
  if (!first || !last) return use;
  const history = releaseAfter(resource, last)
    ? `Releases ${first} to ${last} serve \`${resource.apiVersion}\`${right ? '' : ` for ${resource.kind}`}.`
    : `${right ? `\`${resource.apiVersion}\`` : resource.kind} was added in ${first}.`;
  return use ? `${use} ${history}` : history;
}
