import { mappingAt, mayGrow, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Problem, Rule } from '../../../rules/rule';
import { code } from '../../../schema/describe';
import { listed } from '../../../util/words';
import { hasSpecLabels, runsDirect } from '../controller';
import { invalidPartOf, sendsOnlySpecLabels } from '../labels';

export const kccLabelsDropped: Rule = {
  id: 'kcc-labels-dropped',
  summary: 'Labels in the metadata of a SecretManagerSecret do not reach Google Cloud under the direct controller',
  severity: 'warning',
  effect: 'wrong',
  kinds: ['SecretManagerSecret'],
  resource(resource, report, snapshot) {
    if (runsDirect(resource, snapshot) === 'never') return;
    const reason = hasSpecLabels(resource)
      ? '`spec.labels` takes the place of `metadata.labels`, and the two are not merged'
      : resource.runs(sendsOnlySpecLabels) === 'always' &&
        'in this release the direct controller sends only `spec.labels`';
    const problem = reason && droppedLabels(resource, reason);
    if (problem) report(problem);
  },
};

function droppedLabels(resource: Resource, reason: string): Problem | undefined {
  const sent = valueAt(resource.value, 'spec', 'labels');
  if (mayGrow(sent)) return undefined;
  const dropped = Object.entries(mappingAt(resource.value, 'metadata', 'labels'))
    .filter(([key, value]) => !invalidPartOf(key, value) && valueAt(sent, key) === undefined)
    .map(([key]) => key);
  if (!dropped.length) return undefined;
  return {
    site: resource.siteOf(['metadata', 'labels'], 'key'),
    message: `The secret of ${resource.title} in Google Cloud will not have ${listed(dropped.map(code))}: ${reason}.`,
    advice: 'Repeat under `spec.labels` the labels that the secret should have.',
  };
}
