import { catalogOf } from '../../catalog/catalog';
import { type CustomKind, customKindsOf } from '../../catalog/custom-kinds';
import type { Operator } from '../../catalog/operator';
import type { Repository } from '../../deploy/repository';
import type { Settings } from '../../deploy/settings';
import type { Sources } from '../../manifests/sources';
import { typeNamesIn } from '../../manifests/type-names';
import { crdKind } from '../../schema/crd';
import { loadSchemaEngines } from '../../schema/engines';
import type { NotChecked } from '../../tree/not-checked';
import type { SourceFile } from '../../tree/source-file';
import { cached } from '../../util/collections';
import type { Installation } from '../pin';
import type { Pinned } from '../pinned';
import type { Resource } from '../resource';
import type { Candidate } from './candidate';
import { chooseCandidates } from './choose';
import { Copies } from './copies';
import { CrdIndex } from './crd-index';
import { readUnrecorded } from './unrecorded';

export type { Candidate };

export interface Definitions {
  /**
   * Newest first, one for each distinct CRD. The same array for all resources of a kind that meet the same CRDs under
   * one installation. Empty when nothing defines the kind, as for a core Secret.
   */
  candidatesFor(resource: Resource): readonly Candidate[];
  /** The CRDs in the tree. */
  readonly index: CrdIndex;
  /** It grows as CRDs are read, so ask for it last. */
  readonly notChecked: readonly NotChecked[];
}

type CandidateLookup = (resource: Resource) => readonly Candidate[];

/** CRDs that the user has win over the catalog. */
export async function readDefinitions(
  repository: Repository,
  pinned: Pinned,
  settings: Settings,
): Promise<Definitions> {
  const { sources, overlays } = repository;
  const notes = new Map<string, NotChecked>();
  const skip = (entry: NotChecked) => void notes.set(`${entry.file}\0${entry.reason}`, entry);
  const index = new CrdIndex(sources, overlays, skip);
  const copies = new Copies(repository, pinned.inForce);
  const pinsInUse = settings.fetchCrds
    ? pinned.inForce.filter(({ operator }) => isUsed(operator, sources))
    : pinned.inForce;
  const unrecorded = await readUnrecorded(pinsInUse, settings.fetchCrds);
  const origins = { sources, pinned, settings, index, copies, downloads: unrecorded.downloads, skip };
  if (settings.crdFiles.length && !settings.crdFiles.some((file) => typeNamesIn(file).includes(crdKind))) {
    skip({ file: '--crds', reason: 'these files hold no CRD' });
  }

  const isInTree = ({ group, kind }: CustomKind) => index.filesFor(group, kind).length > 0;
  const hasOwnCrds = settings.crdFiles.length || settings.cluster || unrecorded.downloads.size;
  if (hasOwnCrds || settings.operators.flatMap(customKindsOf).some(isInTree)) await loadSchemaEngines();

  const choose = (resource: Resource, files: readonly SourceFile[]): readonly Candidate[] => {
    const candidates = chooseCandidates(resource, files, origins);
    for (const release of candidates.flatMap(({ source, releases }) => (source === 'nearest' ? releases : []))) {
      const { operator } = resource;
      if (catalogOf(operator.id).nearestTo(release) !== release) skip(unrecorded.noteOn(operator, release));
    }
    return candidates;
  };

  const lookupFor = (first: Resource): CandidateLookup => {
    const files = index.filesFor(first.group, first.kind);
    if (!files.length) {
      const candidates = choose(first, files);
      return () => candidates;
    }
    const copiesFor = copies.governing(files, first.installation);
    const byCopies = new Map<readonly SourceFile[], readonly Candidate[]>();
    return (resource) => cached(byCopies, copiesFor(resource), (chosen) => choose(resource, chosen));
  };

  const lookups = new Map<Installation, Map<string, Map<string, CandidateLookup>>>();
  return {
    index,
    get notChecked() {
      return [...notes.values()];
    },
    candidatesFor(resource) {
      const byGroup = cached(lookups, resource.installation, () => new Map<string, Map<string, CandidateLookup>>());
      const byKind = cached(byGroup, resource.group, () => new Map<string, CandidateLookup>());
      return cached(byKind, resource.kind, () => lookupFor(resource))(resource);
    },
  };
}

const isUsed = ({ kinds }: Operator, sources: Sources): boolean =>
  sources.filesNaming((name) => Object.keys(kinds).some((group) => name.startsWith(`${group}/`))).length > 0;
