import { catalogOf } from '../catalog/catalog';
import { compareReleases, type Release, spanOf } from '../catalog/releases';
import { cached } from '../util/collections';
import { type Candidate, isShipped } from './definitions/candidate';
import { valueAt } from '../manifests/value';
import type { Resource } from './resource';
import { versionNamed } from '../schema/crd';
import type { Schema } from '../schema/definition';
import { schemaAt } from '../schema/structure';
import type { Violation } from '../schema/violation';

/** What a field allows in each release. */
const enums = new Map<string, Schema['enum'][]>();

/** The releases that have the field, or the value, that was refused. */
function releasesTaking(
  { operator, group, kind, version, value }: Resource,
  { type, keyword, path }: Violation,
): readonly Release[] {
  const catalog = catalogOf(operator.id);
  if (type === 'unknown-field') return catalog.releasesWithField(group, kind, version, path);
  if (keyword !== 'enum') return [];
  const written = valueAt(value, ...path) ?? null;
  const field = [group, kind, version, ...path.filter((step) => typeof step === 'string')].join();
  const allowed = cached(enums, field, () =>
    catalog.releases.map(
      (release) => schemaAt(versionNamed(catalog.definitionAt(group, kind, release), version)?.schema, path)?.enum,
    ),
  );
  return catalog.releases.filter((_, index) => allowed[index]?.includes(written));
}

/** A sentence on when the field or value came or went, if another release or API version has it. */
export function historyOf(
  resource: Resource,
  found: Violation,
  candidate: Candidate,
  isUpgrading = false,
): string | undefined {
  const { operator, installation } = resource;
  const { releases, definition } = candidate;
  const [oldest, newest] = [releases[0], releases.at(-1)];
  if (operator.upstream && isShipped(candidate) && oldest && newest) {
    const taking = releasesTaking(resource, found);
    const subject = found.type === 'unknown-field' ? 'It' : 'This value';
    const running = installation.known
      ? `; you ${isUpgrading ? 'move to' : 'run'} ${spanOf(installation.crdReleases ?? installation.releases)}`
      : '';
    const added = taking.find((release) => compareReleases(release, newest) > 0);
    if (added) return `${subject} was added in ${added}${running}.`;
    const last = taking.findLast((release) => compareReleases(release, oldest) < 0);
    const removed = last && catalogOf(operator.id).releases.find((release) => compareReleases(release, last) > 0);
    if (removed) return `${subject} was removed in ${removed}${running}.`;
  }
  if (found.type !== 'unknown-field' || found.meant) return undefined;
  const other = definition?.versions.findLast(({ schema }) => schemaAt(schema, found.path));
  return other && `It belongs to ${other.name}, not to ${resource.version}.`;
}
