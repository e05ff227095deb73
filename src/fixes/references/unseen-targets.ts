import { lazy } from '../../util/collections';
import type { FieldSite } from '../../manifests/document';
import { listAt, textAt } from '../../manifests/value';
import type { Snapshot } from '../../secrets/snapshot';
import { siteKey, writtenAt } from '../../manifests/edit';
import type { Proposal } from '../proposal';
import { routeOf, upgradeOf } from '../../conversions/route';
import { followSelector } from './patches';

/**
 * Under `--to`, the Kustomize targets of a version that the release does not serve, when what they select is out of
 * sight: in a remote Kustomize base, or wherever a component is used.
 */
export function followUnseenTargets(snapshot: Snapshot, inScope: (path: string) => boolean): Proposal[] {
  const { settings, sources, overlays, built } = snapshot;
  if (!settings.upgrading?.size) return [];
  const seen = lazy(() => new Set(built.selections.map(({ site }) => siteKey(site))));
  const targets = overlays.files
    .filter(({ path }) => inScope(path))
    .flatMap((file) => sources.read(file).documents)
    .flatMap((document) =>
      ['patches', 'patchesJson6902'].flatMap((field) =>
        listAt(document.value, field).map((_, index): FieldSite => ({ document, path: [field, index, 'target'] })),
      ),
    );

  return targets.flatMap((site): Proposal[] => {
    const [group = '', version, kind = ''] = ['group', 'version', 'kind'].map((field) =>
      textAt(writtenAt(site), field),
    );
    const operator = settings.operators.find(({ kinds }) => Object.hasOwn(kinds, group));
    const upgrade = upgradeOf(operator, kind, snapshot);
    const from = `${group}/${version}`;
    const route = upgrade && !upgrade.serves(from) && routeOf(kind, from, upgrade);
    if (!route || seen().has(siteKey(site))) return [];
    const movesFields = route.steps.some((step) => step.from !== step.to && step.moves);
    const description = `Moves a Kustomize target to \`${route.apiVersion}\`. What it selects is not in sight: check that it has moved too${movesFields ? ', and that the patch suits that version' : ''}.`;
    const deeds = [{ file: site.document.file.path, description }];
    return [{ key: siteKey(site), safety: 'review', deeds, edits: followSelector(site, route), subjects: [] }];
  });
}
