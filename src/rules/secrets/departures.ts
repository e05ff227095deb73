import type { Change } from '../../secrets/change';
import { cached } from '../../util/collections';
import type { Document } from '../../manifests/document';
import { manifestOf } from '../../manifests/manifest';
import type { Deployed, Resource } from '../../releases/resource';
import { nearest } from '../../util/words';
import { isPatch } from '../../deploy/deployed';

/** What leaves the cluster with a change, and what comes. */
interface Turnover {
  readonly gone: readonly Resource[];
  /** Added or edited. */
  readonly fresh: ReadonlySet<Resource>;
}

/** Its file or directory is still on disk, but the kustomization that included it no longer does. */
export function isLeftOver({ build, file, dormant }: Deployed, { base, head }: Change): boolean {
  if (dormant) return true;
  if (build?.entryPoint) return false;
  const path = build?.overlays.at(-1) ?? file;
  return (
    base.overlays.including(path).some((directory) => head.overlays.kustomizations.has(directory)) &&
    !head.overlays.including(path).length
  );
}

/** A resource is not gone just because its file can no longer be read, or has a slip in its kind. */
function isOutOfSight({ document, file, name, kind, apiVersion }: Resource, { head }: Change): boolean {
  const { config } = head.settings;
  const now = head.sources.file(file);
  if (!now) return Boolean(config.ignore && config.matcher(config.ignore)(file));
  if (now === document.file) return false;
  const { flaws, notChecked, documents } = head.sources.read(now);
  const isMistyped = (written: Document) => {
    const manifest = manifestOf(written);
    if (!manifest || manifest.name !== name || head.kinds.operatorOf(manifest)) return false;
    return (
      manifest.kind === kind || (manifest.apiVersion === apiVersion && nearest(manifest.kind, [kind]) !== undefined)
    );
  };
  return Boolean(now.unreadable) || flaws.length > 0 || notChecked.length > 0 || documents.some(isMistyped);
}

const turnovers = new WeakMap<Change, Turnover>();

export const turnoverOf = (change: Change): Turnover =>
  cached(turnovers, change, () => {
    const depth = ({ build }: Resource) => build?.overlays.length ?? 0;
    const dropped = change.kept.filter(
      ({ before, after }) => depth(after) < depth(before) && isLeftOver(after, change),
    );
    const gone = [...change.removed, ...dropped.map(({ before }) => before)];
    const fresh = [...change.added, ...change.edited.map(({ after }) => after)];
    return {
      gone: gone.filter((resource) => !isPatch(resource) && !isOutOfSight(resource, change)),
      fresh: new Set(fresh.filter((resource) => !isLeftOver(resource, change))),
    };
  });
