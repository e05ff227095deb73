import type { Deployed } from '../../../deploy/deployed';
import { type Path, textAt, valueAt } from '../../../manifests/value';
import { omits } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { howToWriteItemPath, isItemPath } from '../item-path';

const itemPath = 'operator.1password.io/item-path';
const itemName = 'operator.1password.io/item-name';
const places: readonly Path[] = [
  ['metadata', 'annotations'],
  ['spec', 'template', 'metadata', 'annotations'],
];

export const onePasswordAnnotations: Rule = {
  id: 'onepassword-annotations',
  summary: 'A Deployment asks the 1Password operator for a Secret, but its annotations give none',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report) {
    const files = snapshot.sources
      .filesNaming((name) => name === 'Deployment')
      .filter(({ text }) => text.includes(itemPath));
    for (const deployment of files.length ? snapshot.deployed(files) : []) {
      const problem = deployment.kind === 'Deployment' ? judge(deployment) : undefined;
      if (problem) report({ ...problem, subject: deployment });
    }
  },
};

function judge(deployment: Deployed): Problem | undefined {
  const annotations = places.find((place) => valueAt(deployment.value, ...place, itemPath));
  if (!annotations) return undefined;
  const site = deployment.siteOf([...annotations, itemPath]);
  const path = textAt(deployment.value, ...annotations, itemPath);
  if (path && !isItemPath(path)) {
    return {
      site,
      message: `The 1Password operator cannot read the \`item-path\` of ${deployment.title}, so it writes no Secret.`,
      advice: howToWriteItemPath,
    };
  }
  if (!omits(deployment, ...annotations, itemName)) return undefined;
  return {
    site,
    message: `${deployment.title} has \`item-path\` but no \`item-name\`, so the 1Password operator writes no Secret.`,
    advice: `Add \`${itemName}\` beside it, with the name for the Secret.`,
  };
}
