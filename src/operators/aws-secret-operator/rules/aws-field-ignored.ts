import { fieldName, mappingAt, type Path } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';
import { followsCurrent, ids, referenceIn } from '../sources';

/** The release from which the operator reads each field of `spec`. */
const readFrom = new Map([
  ['stringDataFrom', '0.2.0'],
  ['type', '0.3.0'],
  ['dataFrom', '0.3.4'],
  ['metadata', '0.5.1'],
]);

export const awsFieldIgnored: Rule = {
  id: 'aws-field-ignored',
  summary: 'An AWSSecret has a field that its release does not read, and no schema to say so',
  severity: 'error',
  effect: 'wrong',
  resource(resource, report) {
    // Later releases have a schema, which refuses these fields.
    if (resource.runs('<0.5.0') !== 'always') return;
    const ignored = (path: Path, since?: string) =>
      report({
        site: resource.siteOf(path, 'key'),
        message: `This release of aws-secret-operator ignores \`${fieldName(path)}\` in ${resource.title} without an error.`,
        advice: since ? `Upgrade to ${since} or later, or remove the field.` : 'Correct the name, or remove the field.',
        releases: since && `<${since}`,
      });
    for (const key in mappingAt(resource.value, 'spec')) ignored(['spec', key], readFrom.get(key));

    // From 0.3.4 a misspelt id is a missing one, which has its own rule.
    if (resource.runs(followsCurrent) !== 'always') return;
    const reference = referenceIn('stringDataFrom');
    for (const key in mappingAt(resource.value, ...reference)) {
      if (!ids.some((id) => id === key)) ignored([...reference, key]);
    }
  },
};
