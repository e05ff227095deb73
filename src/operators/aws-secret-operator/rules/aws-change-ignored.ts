import type { Pair } from '../../../secrets/change';
import { differsAt, isFilled } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { followsCurrent, referenceIn } from '../sources';

const leading = referenceIn('stringDataFrom');

export const awsChangeIgnored: Rule = {
  id: 'aws-change-ignored',
  summary: 'An edit to an AWSSecret is never applied, because the version that the operator compares is the same',
  severity: 'error',
  effect: 'wrong',
  change({ edited }, report) {
    for (const pair of edited) {
      const { after } = pair;
      if (after.kind !== 'AWSSecret' || after.runs(followsCurrent) === 'always' || causesUpdate(pair)) continue;
      const path = [[...leading, 'secretId'], referenceIn('dataFrom')].find((each) => differsAt(pair, ...each));
      if (!path) continue;
      const versionId = [...path, 'versionId'];
      report({
        subject: after,
        site: after.siteOf(differsAt(pair, ...versionId) ? versionId : path),
        message:
          `This edit to ${after.title} never reaches the Secret: the operator updates it only when ` +
          'the `versionId` under `stringDataFrom` changes.',
        advice: 'Change that `versionId` too, or delete the live Secret after the merge so that it is written again.',
        // The same secret under its ARN has the same versions, and nothing needs to be written.
        severity: path.at(-1) === 'secretId' ? 'warning' : 'error',
      });
    }
  },
};

const causesUpdate = (pair: Pair): boolean =>
  !isFilled(pair.after.value, ...leading, 'versionId') ||
  differsAt(pair, ...leading, 'versionId') ||
  differsAt(pair, 'spec', 'metadata');
