import { textAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import type { Rule } from '../../../rules/rule';
import { ids, referenceIn, type Source, sources } from '../sources';

const outcomes: Record<Source, string> = {
  dataFrom: 'decodes each value as base64, so plain values fail the sync or become other bytes',
  stringDataFrom: 'takes each value as it is, so the Secret will hold base64 text',
};

export const awsSourceSwapped: Rule = {
  id: 'aws-source-swapped',
  summary: 'One version of an AWS secret moves between stringDataFrom and dataFrom, which read it differently',
  severity: 'warning',
  effect: 'wrong',
  change({ edited }, report) {
    for (const { before, after } of edited) {
      if (after.kind !== 'AWSSecret') continue;
      for (const source of sources) {
        const version = versionIn(after, source);
        const other = source === 'dataFrom' ? 'stringDataFrom' : 'dataFrom';
        if (!version || version === versionIn(before, source) || version !== versionIn(before, other)) continue;
        report({
          subject: after,
          site: after.siteOf(['spec', source], 'key'),
          message: `${after.title} moves the same version from \`${other}\` to \`${source}\`, which ${outcomes[source]}.`,
          advice: `Keep \`${other}\`, or store a new version in the other encoding and name that one.`,
        });
      }
    }
  },
};

function versionIn(resource: Resource, source: Source): string | undefined {
  const values = ids.map((id) => textAt(resource.value, ...referenceIn(source), id));
  return values.every(Boolean) ? values.join('\0') : undefined;
}
