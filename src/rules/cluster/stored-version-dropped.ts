import { versionNamed } from '../../schema/crd';
import { code } from '../../schema/describe';
import { listed, shellWord } from '../../util/words';
import { authorityOf } from '../crds/served';
import type { Rule } from '../rule';
import { anchorOf, liveIn } from './live';

export const storedVersionDropped: Rule = {
  id: 'stored-version-dropped',
  summary: "A version in the installed CRD's `status.storedVersions` is missing from the new CRD",
  severity: 'error',
  effect: 'refused',
  tree(snapshot, report) {
    const live = liveIn(snapshot);
    if (!live) return;
    for (const { definition, storedVersions, sample } of live.crds) {
      const candidates = snapshot.definitions.candidatesFor(sample);
      const droppedBy = (target: typeof definition | undefined) =>
        target ? storedVersions.filter((version) => !versionNamed(target, version)) : [];
      const blocked = candidates.filter((candidate) => droppedBy(candidate.definition).length);
      const [target] = blocked;
      if (!target) continue;

      const dropped = droppedBy(target.definition);
      const versions = listed(dropped.map(code));
      const name = `${definition.plural}.${definition.group}`;
      const storage = definition.versions.find((version) => version.storage)?.name ?? '';
      const canMigrate = !dropped.includes(storage);
      const patch = JSON.stringify({ status: { storedVersions: [storage] } });
      const rewrite = `kubectl get ${shellWord(name)} -A -o json | kubectl replace -f -`;
      // kubectl fails on an empty list.
      const hasObjects =
        live.cluster.unreadKinds.has(`${definition.group}/${definition.kind}`) ||
        live.resources.some(({ group, kind }) => group === definition.group && kind === definition.kind);
      report({
        site: anchorOf(sample, snapshot),
        key: name,
        severity: blocked.length === candidates.length ? 'error' : 'warning',
        message: `${authorityOf(sample, target)} drops ${versions}, which the cluster lists in \`status.storedVersions\` of the CRD \`${name}\`. The API server will refuse the new CRD, and the upgrade will stop there.`,
        advice: canMigrate
          ? `Before the upgrade, rewrite every ${definition.kind} and only then patch the list. Never delete the CRD.`
          : `Stop first at a release that has both ${versions} and its successor. Never delete the CRD.`,
        command: canMigrate
          ? `${hasObjects ? `${rewrite} && ` : ''}kubectl patch crd ${shellWord(name)} --subresource=status --type=merge -p ${shellWord(patch)}`
          : undefined,
      });
    }
  },
};
