import { areTogether } from '../../../deploy/environments/compare';
import { isMapping, lacks, listAt, type Path, textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, isFilledInLater } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { dnsSubdomain } from '../../../schema/formats';
import type { Snapshot } from '../../../secrets/snapshot';
import { selectorFault, selects } from '../selectors';

export const esoNamespaceSelection: Rule = {
  id: 'eso-namespace-selection',
  summary: 'A cluster-wide resource selects no namespace, or cannot make its resource in one',
  severity: 'error',
  effect: 'fails',
  kinds: ['ClusterExternalSecret', 'ClusterPushSecret', 'ClusterSecretStore'],
  resource(resource, report, snapshot) {
    const { value, title } = resource;
    const selectors = selectorsIn(resource);
    for (const at of selectors) {
      const fault = selectorFault(valueAt(value, ...at));
      if (!fault || snapshot.validator.isInvalidAt(resource, ...at)) continue;
      report({
        site: resource.siteOf([...at, ...fault.path]),
        message: `${title} has a selector with ${fault.what}, so the operator cannot tell which namespaces it means, and fails.`,
        advice: 'Write `In` or `NotIn` with `values`, or `Exists` or `DoesNotExist` without.',
      });
    }
    if (resource.kind === 'ClusterSecretStore' || resource.partial || snapshot.validator.isInvalidAt(resource)) return;
    const isBare = ['namespaces', 'namespaceSelectors'].every((field) => isBlank(value, 'spec', field));
    if (isBare && lacks(value, 'spec', 'namespaceSelector')) {
      report({
        site: resource.siteOf(['spec'], 'key'),
        message: `${title} has no selector and no list of namespaces, so it does nothing, without an error.`,
        advice: 'Add `namespaceSelectors`. `[{}]` selects every namespace.',
        severity: 'warning',
        effect: 'wrong',
      });
    } else if (resource.kind === 'ClusterExternalSecret') {
      const problem = nameProblem(resource, selectors, snapshot);
      if (problem) report(problem);
    }
  },
};

const selectorsIn = ({ value }: Resource): Path[] =>
  [
    ['spec', 'namespaceSelector'],
    ...listAt(value, 'spec', 'namespaceSelectors').map((_, index) => ['spec', 'namespaceSelectors', index]),
    ...listAt(value, 'spec', 'conditions').map((_, index) => ['spec', 'conditions', index, 'namespaceSelector']),
  ].filter((path) => isMapping(valueAt(value, ...path)));

function nameProblem(resource: Resource, selectors: readonly Path[], { graph }: Snapshot): Problem | undefined {
  const { value, title } = resource;
  const path = isBlank(value, 'spec', 'externalSecretName') ? ['metadata', 'name'] : ['spec', 'externalSecretName'];
  const name = textAt(value, ...path);
  if (name === undefined || isFilledInLater(name)) return undefined;
  if (!dnsSubdomain.test(name)) {
    return {
      site: resource.siteOf(path),
      message: `The API server refuses each ExternalSecret of ${title}, whose name must be ${dnsSubdomain.description}.`,
      advice: 'Choose another name.',
    };
  }
  const isSelected = (namespace: string) =>
    listAt(value, 'spec', 'namespaces').includes(namespace) ||
    selectors.some((at) => selects(valueAt(value, ...at), namespace));
  const rival = graph
    .named('ExternalSecret', name)
    .nodes.flatMap(({ objects }) => objects)
    .find(
      ({ group, appliedNamespace, target }) =>
        group === resource.group &&
        appliedNamespace &&
        isSelected(appliedNamespace) &&
        areTogether(target, resource.target),
    );
  return (
    rival && {
      site: resource.siteOf(path),
      message: `${rival.title} is in the namespace \`${rival.appliedNamespace}\` already, so ${title} fails to make its own there.`,
      advice: 'Set another `externalSecretName`, or remove one of the two.',
      // Whichever is applied second loses.
      severity: 'warning',
      related: [{ site: rival.siteOf(['metadata', 'name']), message: 'It has the same name.' }],
    }
  );
}
