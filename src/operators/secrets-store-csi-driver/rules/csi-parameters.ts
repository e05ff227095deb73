import { omits } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { namesVersion } from '../../../rules/versions/version-pins';
import { nearest } from '../../../util/words';
import { mountOf } from '../mount';

const outcome = 'so the mount fails and the pod does not start';

export const csiParameters: Rule = {
  id: 'csi-parameters',
  summary: 'The parameters of a SecretProviderClass pass the schema, but not its provider',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    if (resource.partial || snapshot.validator.isInvalidAt(resource, 'spec', 'parameters')) return;
    const absent = ['provider', 'parameters'].find((field) => omits(resource, 'spec', field));
    if (absent && !snapshot.validator.isInvalidAt(resource, 'spec', absent)) {
      report({
        site: resource.siteOf(['spec', absent]),
        message: `${resource.title} has no \`${absent}\`, ${outcome}.`,
        advice: `Set \`spec.${absent}\`.`,
      });
    }
    const mount = absent ? undefined : mountOf(resource);
    if (!mount) return;
    const { provider, parameters, objects } = mount;
    const faults = [...mount.faults, ...provider.faults(parameters, objects)];
    for (const { what, ...rest } of faults)
      report({ message: `${resource.title} ${what}, ${outcome}.`, key: what, ...rest });

    // A misspelt key that the provider needs is among the faults already.
    for (const object of faults.length ? [] : objects) {
      for (const key of object.keysOutside(provider.keys)) {
        const meant = namesVersion(key) ? undefined : nearest(key, provider.keys);
        if (!meant) continue;
        report({
          site: object.at(key).site('key'),
          message: `The provider of ${resource.title} does not know \`${key}\`, and drops it without an error.`,
          advice: `Did you mean \`${meant}\`?`,
          severity: 'warning',
          effect: 'wrong',
        });
      }
    }
  },
};
