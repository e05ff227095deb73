import { versionNamed } from '../../schema/crd';
import { behaviourOf } from '../../secrets/behaviour';
import type { Rule } from '../rule';
import { unservedVerdict } from './api-version-unserved';
import {
  groundsOf,
  perVersion,
  preferredApiVersion,
  problemFrom,
  releaseAfter,
  releasesServing,
  serves,
} from './served';

const deprecatedVerdict = perVersion((resource, candidates, snapshot) => {
  const { operator, apiVersion, version, installation } = resource;
  const [newest] = candidates;
  if (!newest || unservedVerdict(resource, snapshot)) return undefined;
  const successor = preferredApiVersion(resource, newest);
  if (!successor || successor === apiVersion) return undefined;

  const last = releasesServing(resource, apiVersion).at(-1);
  const dropped = last && releaseAfter(resource, last);
  const isMarked = candidates.some(
    (each) => serves(each, version) && versionNamed(each.definition, version)?.deprecated,
  );
  if (!dropped && !isMarked) return undefined;
  return {
    fact: dropped
      ? `From ${dropped}, ${operator.title} does not serve \`${apiVersion}\``
      : `${operator.title} has deprecated \`${apiVersion}\``,
    consequence: dropped ? 'has to move before you run such a release' : 'should move before it is removed',
    advice: `Move to \`${successor}\`${installation.known ? '' : ' once your release serves it'}.`,
    // The API server itself then warns at each apply.
    severity: isMarked && installation.known ? 'warning' : 'notice',
    related: groundsOf(resource, candidates),
  };
});

export const apiVersionDeprecated: Rule = {
  id: 'api-version-deprecated',
  summary: 'The API version is deprecated, or a later release stops serving it',
  severity: 'notice',
  effect: 'advice',
  seesEmbedded: true,
  resource(resource, report, snapshot) {
    const verdict = deprecatedVerdict(resource, snapshot);
    if (!verdict || resource.document.versionChosenBy === 'cluster') return;
    if (!behaviourOf(resource.operator).misreads?.(resource)) report(problemFrom(verdict, resource, snapshot));
  },
};
