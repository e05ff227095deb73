import { namespaceOf } from '../../../deploy/deployed';
import { isMapping, lacks, textAt, valueAt } from '../../../manifests/value';
import { isFilled, settingFix } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { code } from '../../../schema/describe';
import { listed } from '../../../util/words';

const root = ['spec', 'destination'];
const create = [...root, 'create'];

export const vsoDestination: Rule = {
  id: 'vso-destination',
  summary: 'A Vault secret does not create its destination, though the manifest seems to expect it to',
  severity: 'warning',
  effect: 'fails',
  resource(resource, report, snapshot) {
    const { value, title } = resource;
    const isDefault = lacks(value, ...create);
    if (resource.partial || !isMapping(valueAt(value, ...root)) || !(isDefault || valueAt(value, ...create) === false))
      return;
    if (snapshot.validator.isInvalidAt(resource, ...root)) return;
    const name = textAt(value, ...root, 'name');
    const advice = 'Set `destination.create: true`.';
    const lookup = { from: resource, kind: 'Secret', name, namespace: namespaceOf(resource) };
    if (isDefault && name && !snapshot.graph.resolve(lookup).nodes().length) {
      report({
        site: resource.siteOf(root, 'key'),
        message: `\`destination.create\` is false by default, and nothing in the repository creates the Secret ${name} in its namespace. Unless it exists, ${title} fails to sync.`,
        advice: `${advice} If the Secret comes from elsewhere, write \`create: false\`.`,
        fix: settingFix(resource, create, true, 'Has the operator create and own the Secret.'),
      });
      return;
    }
    const ignored = ['labels', 'annotations', 'type'].filter(
      (field) => isFilled(value, ...root, field) && textAt(value, ...root, field) !== 'Opaque',
    );
    if (!ignored[0]) return;
    report({
      site: resource.siteOf([...root, ignored[0]], 'key'),
      message: `${title} does not create its Secret, so it never sets the ${listed(ignored.map(code))} of the destination.`,
      advice: `${advice} Or set them where the Secret is created.`,
      effect: 'wrong',
    });
  },
};
