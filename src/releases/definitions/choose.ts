import { catalogOf } from '../../catalog/catalog';
import { compareReleases, type Release } from '../../catalog/releases';
import type { Settings } from '../../deploy/settings';
import type { Sources } from '../../manifests/sources';
import { versionNamed } from '../../schema/crd';
import type { KindDefinition } from '../../schema/definition';
import type { NotChecked } from '../../tree/not-checked';
import type { SourceFile } from '../../tree/source-file';
import { unique, uniqueBy } from '../../util/collections';
import type { Installation } from '../pin';
import type { Pinned } from '../pinned';
import type { Resource } from '../resource';
import { type Candidate, withServed } from './candidate';
import type { Copies } from './copies';
import { asWritten, Crd, definitionIn } from './crd';
import { mayDefine, readCrds, whyUnread } from './crd-files';
import type { CrdIndex } from './crd-index';
import { shippedCandidates } from './shipped';
import { releasesShipping } from './stock';
import type { Downloads } from './unrecorded';

/** Everywhere that a CRD may come from. */
export interface Origins {
  readonly sources: Sources;
  readonly pinned: Pinned;
  readonly settings: Settings;
  readonly index: CrdIndex;
  readonly copies: Copies;
  readonly downloads: Downloads;
  readonly skip: (entry: NotChecked) => void;
}

const crdReleasesOf = ({ crdReleases, releases }: Installation): readonly Release[] => crdReleases ?? releases;

/** The first that has the kind wins: `--crds`, the tree's `files`, the cluster, and what the release ships. */
export function chooseCandidates(resource: Resource, files: readonly SourceFile[], origins: Origins): Candidate[] {
  const isUpgrading = origins.settings.upgrading?.has(resource.operator.id);
  return (
    fromOption(resource, origins) ??
    (isUpgrading ? undefined : (fromTree(resource, files, origins) ?? fromCluster(resource, origins))) ??
    shippedCandidates(resource, crdReleasesOf(resource.installation), origins.downloads)
  );
}

const knownReleases = ({ installation }: Resource): readonly Release[] =>
  installation.known ? crdReleasesOf(installation) : [];

function fromOption(resource: Resource, { settings, sources, skip }: Origins): Candidate[] | undefined {
  const { group, kind } = resource;
  const candidates = settings.crdFiles
    .filter((file) => mayDefine(file, group, kind))
    .flatMap((given): Candidate[] => {
      // The option may name files of the repository, and the base has its own version of those.
      const own = sources.file(given.path);
      const isInTree = own && (settings.side === 'base' ? mayDefine(own, group, kind) : own.text === given.text);
      const reading = readCrds(isInTree ? own : given, kind, sources.read);
      for (const reason of whyUnread(reading)) skip({ file: given.path, reason });
      return Crd.among(asWritten(reading.documents), group, kind).map((crd) => ({
        definition: configured(crd, resource),
        releases: knownReleases(resource),
        source: 'supplied',
        ...(isInTree && { crd, site: crd.site }),
      }));
    });
  return candidates.length ? candidates : undefined;
}

function fromTree(resource: Resource, files: readonly SourceFile[], origins: Origins): Candidate[] | undefined {
  const { group, kind, installation, operator } = resource;
  const { index, copies, settings, downloads } = origins;
  const isAsked = settings.side === 'head' && operator.id in settings.releases;
  const crds = uniqueBy(files, ({ text }) => text)
    .flatMap((file) => index.crdsIn(file, group, kind))
    .filter(({ manifest }) => installation.installsCrds || manifest.document.form !== 'helm')
    .filter((crd) => !(isAsked && copies.isInChart(crd.manifest.document.file) && isOfOtherRelease(crd, resource)));
  if (!crds.length) return undefined;

  const supplied = uniqueBy(crds, ({ definition }) => definition).map(
    (crd): Candidate => ({
      definition: configured(crd, resource),
      releases: knownReleases(resource),
      source: 'supplied',
      crd,
      site: crd.site,
    }),
  );
  // The release's own CRDs may be the ones that are installed: under a rival pin, or in place of a stale copy.
  const installers = installation.pins.filter((pin) => pin.crds?.installed !== false);
  const isReplaced = (isAsked || installers.some((pin) => pin.crds)) && crds.every((crd) => isStale(crd, resource));
  const rivals = installers.filter((pin) => pin.site && !copies.nearestTo(pin, files).length);
  const others = crdReleasesOf(installation).filter(
    (release) =>
      isReplaced || (rivals.length < installers.length && rivals.some((pin) => pin.releases.includes(release))),
  );
  return [...shippedCandidates(resource, others, downloads), ...supplied];
}

const shippedIn = (crd: Crd, { operator }: Resource): readonly Release[] =>
  operator.upstream ? releasesShipping(crd.definition, catalogOf(operator.id)) : [];

/** It is a template, or an unchanged upstream CRD of some release that is not the one in question. */
function isOfOtherRelease(crd: Crd, resource: Resource): boolean {
  if (crd.manifest.document.form === 'helm') return resource.operator.upstream !== undefined;
  const releases = shippedIn(crd, resource);
  return releases.length > 0 && !knownReleases(resource).some((release) => releases.includes(release));
}

/** It is an unchanged upstream CRD from before the pinned release. */
function isStale(crd: Crd, resource: Resource): boolean {
  const [pinned] = knownReleases(resource);
  if (!pinned || crd.manifest.document.form === 'helm') return false;
  const last = shippedIn(crd, resource).at(-1);
  return last !== undefined && compareReleases(last, catalogOf(resource.operator.id).nearestTo(pinned)) < 0;
}

/** A chart's template as its values render it. Where they are silent, the release's own CRD has the default. */
function configured(crd: Crd, resource: Resource): KindDefinition {
  const { operator, group, kind, installation } = resource;
  if (crd.manifest.document.form !== 'helm') return crd.definition;
  const release = knownReleases(resource).at(-1);
  const shipped = release && operator.upstream ? catalogOf(operator.id).definitionAt(group, kind, release) : undefined;
  return withServed(
    crd.definition,
    (version) =>
      installation.served?.[`${group}/${version}`] ??
      (crd.leavesOpen(version) ? versionNamed(shipped, version)?.served : undefined),
  );
}

/** The cluster fills in what the repository leaves open. A pin of another release is the target, and wins. */
function fromCluster(resource: Resource, { settings, pinned }: Origins): Candidate[] | undefined {
  const { operator, group, kind, installation } = resource;
  const definition = settings.cluster?.crds
    .map(definitionIn)
    .find((each) => each?.group === group && each.kind === kind);
  if (!definition) return undefined;
  const live = unique(pinned.live.flatMap((pin) => (pin.operator === operator ? pin.releases : [])));
  const target = knownReleases(resource).at(-1);
  const isCurrent = !target || !installation.crdsFollow || (live.includes(target) && !installation.served);
  return isCurrent ? [{ definition, releases: knownReleases(resource), source: 'cluster' }] : undefined;
}
