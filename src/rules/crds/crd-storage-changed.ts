import { textAt } from '../../manifests/value';
import { storageVersion, versionNamed } from '../../schema/crd';
import { schemaChanges } from '../../schema/crd-changes';
import { listed } from '../../util/words';
import type { Rule } from '../rule';
import { editedCrds, tiesTo, usersOf } from './crd-pairs';

export const crdStorageChanged: Rule = {
  id: 'crd-storage-changed',
  summary: 'A changed CRD stores its objects in another API version',
  severity: 'warning',
  effect: 'advice',
  change(change, report) {
    for (const { before, after, operator, isRefresh } of editedCrds(change)) {
      const [was, is] = [
        versionNamed(after.definition, storageVersion(before.definition)?.name ?? ''),
        storageVersion(after.definition),
      ];
      if (isRefresh || !was || !is || was === is) continue;
      const isConverted = textAt(after.manifest.value, 'spec', 'conversion', 'strategy') === 'Webhook';
      const lost =
        isConverted || !is.schema || is.keepsUnknownFields
          ? []
          : schemaChanges(was.schema, is.schema).filter(({ keyword }) => keyword === 'removed');
      const loss = lost.length
        ? ` It has no conversion webhook, so the next write of an object drops ${listed(lost.map(({ name }) => `\`${name}\``))}.`
        : '';
      const users = usersOf(after, operator, change.head).filter(({ version }) => version === was.name);
      report({
        site: after.manifest.siteOf([...after.versionPath(is.name), 'storage']),
        key: after.title,
        effect: lost.length ? 'wrong' : 'advice',
        message: `The storage version of ${after.title} changes from \`${was.name}\` to \`${is.name}\`. Existing objects stay stored as \`${was.name}\` until they are written again.${loss}`,
        advice: `Before dropping \`${was.name}\`, rewrite every object and remove it from \`status.storedVersions\`.`,
        related: tiesTo(users, () => ['apiVersion'], `is \`${was.name}\``),
      });
    }
  },
};
