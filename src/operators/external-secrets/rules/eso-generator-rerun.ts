import { valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { differsAt } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { generatorIndexIn, lastingGenerators } from '../generators';
import { syncBlockOf } from '../refresh';
import { isFetching, pathIn, siteIn, specOf } from '../spec';

export const esoGeneratorRerun: Rule = {
  id: 'eso-generator-rerun',
  summary: 'An edit to an ExternalSecret makes its generator produce a new password or key',
  severity: 'warning',
  effect: 'wrong',
  change({ edited }, report) {
    for (const pair of edited) {
      const { before, after } = pair;
      const index = isFetching(after) ? generatorIndex(after) : -1;
      if (index < 0 || generatorIndex(before) < 0 || isSpared(after)) continue;
      const metadata = after.kind === 'ExternalSecret' ? ['metadata'] : ['spec', 'externalSecretMetadata'];
      const hashed = [pathIn(after), [...metadata, 'labels'], [...metadata, 'annotations']];
      if (!hashed.some((path) => differsAt(pair, ...path))) continue;
      report({
        subject: after,
        site: siteIn(after, ['dataFrom', index, 'sourceRef', 'generatorRef'], 'key'),
        message: `Any edit to ${after.title} causes a sync, in which its generator runs again and replaces the value in the Secret.`,
        advice:
          'If the value must stay, set `refreshPolicy: CreatedOnce`, or save it to a provider and read it from there.',
      });
    }
  },
};

const generatorIndex = (resource: Resource): number => generatorIndexIn(specOf(resource), lastingGenerators);

function isSpared(resource: Resource): boolean {
  const block = syncBlockOf(resource);
  const isBlocked = block && (!block.releases || resource.runs(block.releases) !== 'never');
  return isBlocked || valueAt(specOf(resource), 'target', 'immutable') === true;
}
