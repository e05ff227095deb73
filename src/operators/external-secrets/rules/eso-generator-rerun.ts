import { differs } from '../../../manifests/difference';
import { lacks, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { differsAt } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import type { Pair } from '../../../secrets/change';
import { certaintyOf, writersOf } from '../../../secrets/writer';
import { generatorIndexIn, lastingGenerators } from '../generators';
import { whenFrozen } from '../refresh';
import { noticesNewVersion } from '../reruns';
import { fetchingKinds, isFetching, outlineOf, pathIn, siteIn, specOf } from '../spec';

const keepingAdvice =
  'If the value must stay, set `refreshPolicy: CreatedOnce`, or save it to a provider and read it from there.';

export const esoGeneratorRerun: Rule = {
  id: 'eso-generator-rerun',
  summary: 'An edit, a rename or the default interval makes a generator produce a new password or key',
  severity: 'warning',
  effect: 'wrong',
  kinds: fetchingKinds,
  resource(resource, report) {
    if (!outlineOf(resource).hasSourceRef || generatorIndex(resource) < 0 || resource.partial) return;
    const spec = specOf(resource);
    if (!lacks(spec, 'refreshInterval') || !lacks(spec, 'refreshPolicy') || whenFrozen(resource)) return;
    report({
      site: generatorSite(resource),
      message: `${resource.title} has no \`refreshInterval\`, so its generator replaces the value in the Secret every hour.`,
      advice: `${keepingAdvice} If it is meant to change, state the interval.`,
      key: 'hourly',
      severity: 'notice',
    });
  },
  change({ edited }, report) {
    for (const pair of edited) {
      const { before, after } = pair;
      if (!isFetching(after) || generatorIndex(after) < 0 || generatorIndex(before) < 0) continue;
      const problem = rerunBy(pair);
      if (problem) report({ subject: after, site: generatorSite(after), ...problem });
    }
  },
};

const generatorIndex = (resource: Resource): number => generatorIndexIn(specOf(resource), lastingGenerators);

const generatorSite = (resource: Resource) =>
  siteIn(resource, ['dataFrom', generatorIndex(resource), 'sourceRef', 'generatorRef'], 'key');

function rerunBy(pair: Pair): Omit<Problem, 'site'> | undefined {
  const { before, after } = pair;
  const [[old], [secret]] = [writersOf(before), writersOf(after)];
  if (old && secret && differs(old.writtenName, secret.writtenName) === 'always') {
    if (secret.conduct.writesOnce && secret.certainly(secret.conduct.recreates) === 'never') return undefined;
    return {
      message: `The Secret of ${after.title} gets a new name, so its generator runs again and ${secret.title} holds another value.`,
      advice: 'If the value must stay, first save it to a provider and read it from there.',
    };
  }
  const metadata = after.kind === 'ExternalSecret' ? ['metadata'] : ['spec', 'externalSecretMetadata'];
  const hashed = [pathIn(after), [...metadata, 'labels'], [...metadata, 'annotations']];
  const isEdited =
    hashed.some((path) => differsAt(pair, ...path)) ||
    (before.apiVersion !== after.apiVersion && noticesNewVersion(after));
  if (!isEdited || certaintyOf(whenFrozen(after), after) !== 'never') return undefined;
  const rerun = `Any edit to ${after.title} causes a sync, in which its generator runs again`;
  if (valueAt(specOf(before), 'target', 'immutable') !== true)
    return { message: `${rerun} and replaces the value in the Secret.`, advice: keepingAdvice };
  return {
    message: `${rerun}. The immutable Secret refuses the new value, and the resource stops being ready.`,
    advice: 'Set `refreshPolicy: CreatedOnce`, or from 0.19.1 keep `immutable: true`.',
    effect: 'fails',
  };
}
