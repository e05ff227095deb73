import { shownKey } from '../../../manifests/field-names';
import { mappingAt, type Path, textAt, type Value } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isPinnedIn } from '../../../rules/fields';
import type { Problem, Reporter, Rule } from '../../../rules/rule';
import { defaultLabelKey } from '../../../deploy/gitops/argocd-settings';
import { hasSpecLabels, reconcilerAnnotation } from '../controller';
import { invalidPartOf, isOwnKey, sendsOnlySpecLabels, sendsPrefixedLabels } from '../labels';

const mostLabels = 64;
const outcome = 'The object applies, but never becomes ready.';
const allowed = 'lower-case letters, digits, `_` and `-`';

export const kccInvalidLabel: Rule = {
  id: 'kcc-invalid-label',
  summary: 'A SecretManagerSecret sends Google Cloud a label or annotation that it refuses',
  severity: 'error',
  effect: 'fails',
  kinds: ['SecretManagerSecret'],
  resource(resource, report) {
    const isAnnotated = textAt(resource.value, ...reconcilerAnnotation) === 'direct';
    if (hasSpecLabels(resource)) {
      judgeLabels(resource, ['spec', 'labels'], Object.entries(mappingAt(resource.value, 'spec', 'labels')), report);
    } else if (!isAnnotated || resource.runs(sendsOnlySpecLabels) !== 'always') {
      judgeMetadataLabels(resource, isAnnotated, report);
    }
    if (isAnnotated) judgeAnnotations(resource, '>=1.124.0 <1.134.0', report);
    else if (hasSpecLabels(resource)) judgeAnnotations(resource, '>=1.131.0 <1.134.0', report);
  },
};

function judgeMetadataLabels(resource: Resource, isAnnotated: boolean, report: Reporter): void {
  const path = ['metadata', 'labels'];
  const labels = Object.entries(mappingAt(resource.value, ...path));
  const bare = labels.filter(([key]) => !key.includes('/'));
  judgeLabels(resource, path, [...bare, ['managed-by-cnrm', 'true']], report);
  if (!isAnnotated || !isPinnedIn(resource, sendsPrefixedLabels)) return;

  const reportSent = (key: string, site: Problem['site'], source = '') =>
    report({
      site,
      message: `In this release the direct controller sends the label ${shownKey(key)}${source} to Google Cloud, which refuses its key. ${outcome}`,
      advice: 'Upgrade Config Connector to 1.134.0 or later, which leaves out keys with a prefix.',
      key,
      releases: sendsPrefixedLabels,
    });
  const prefixed = labels.map(([key]) => key).filter((key) => key.includes('/') && !isOwnKey(key));
  for (const key of prefixed) reportSent(key, resource.siteOf([...path, key], 'key'));
  const { tool, trackingMethod, instanceLabelKey = defaultLabelKey } = resource.target.gitops;
  const isAdded = tool === 'argocd' && trackingMethod?.includes('label') && !prefixed.includes(instanceLabelKey);
  if (isAdded && invalidPartOf(instanceLabelKey, '')) {
    reportSent(instanceLabelKey, resource.siteOf(reconcilerAnnotation), ', which Argo CD adds,');
  }
}

function judgeLabels(resource: Resource, path: Path, labels: readonly [string, Value][], report: Reporter): void {
  for (const [key, value] of labels) {
    const part = invalidPartOf(key, value);
    if (!part) continue;
    const mend =
      part === 'key' ? `Start the key with a letter, and use at most 63 ${allowed}` : `Use at most 63 ${allowed}`;
    report({
      site: resource.siteOf([...path, key], part),
      message: `Google Cloud refuses the ${part} of the label ${shownKey(key)} on ${resource.title}. ${outcome}`,
      advice: path[0] === 'spec' ? `${mend}.` : `${mend}, or give the key a prefix with \`/\` so that it is not sent.`,
    });
  }
  if (labels.length > mostLabels) {
    report({
      site: resource.siteOf(path, 'key'),
      message: `${resource.title} sends ${labels.length} labels, and Google Cloud takes ${mostLabels}. ${outcome}`,
      advice: 'Remove some labels.',
    });
  }
}

function judgeAnnotations(resource: Resource, releases: string, report: Reporter): void {
  if (!isPinnedIn(resource, releases)) return;
  for (const key in mappingAt(resource.value, 'metadata', 'annotations')) {
    if (!key.includes('/') || isOwnKey(key)) continue;
    report({
      site: resource.siteOf(['metadata', 'annotations', key], 'key'),
      message: `In this release the direct controller sends the annotation ${shownKey(key)} to Google Cloud, which refuses its key. ${outcome}`,
      advice: 'Upgrade Config Connector to 1.134.0 or later, which leaves such keys out.',
      releases,
    });
  }
}
