import type { Release } from '../../catalog/releases';
import { fileOf } from '../../manifests/document';
import type { Field } from '../../manifests/field';
import { Unknown } from '../../manifests/value';
import type { NotChecked } from '../../tree/not-checked';
import { directoryOf, isWithin } from '../../tree/paths';
import { groupBy } from '../../util/collections';
import { debug } from '../../util/debug';
import { closest, type Located } from '../environments/closest';
import { whyLeftOut } from '../environments/location';
import { sideFolderOf } from '../environments/side-folders';
import type { Placed, Repository } from '../repository';
import { valueIn } from './chart-values';
import { chartUses } from './charts';
import { images } from './image';
import { imageOverrides } from './kustomize-images';
import { subscriptions } from './olm';
import type { Program, Programs } from './programs';
import { remoteManifests } from './remote-url';
import { isJinja } from './templated';
import type { Use } from './use';
import { withVariables } from './variables';
import { releasesOf, releasesOfChart, type Resolved } from './versions';

/** A use of a program with its version worked out. `version` is what decides the release that runs. */
export interface Install<P extends Program = Program> extends Use<P>, Located {
  readonly releases: readonly Release[];
  /** The releases of the chart or manifests themselves, before any image override. */
  readonly packaged: readonly Release[];
  readonly doubt?: NotChecked;
}

/** Every place where the repository installs one of the programs. */
export function installsOf<P extends Program>(repository: Repository, programs: Programs<P>): Install<P>[] {
  const resolve = (uses: Use<P>[]) => uses.filter(isInstalled).flatMap((use) => resolved(use, repository));
  const written = resolve([
    ...chartUses(repository, programs),
    ...remoteManifests(repository, programs),
    ...subscriptions(repository, programs),
    ...images(repository, programs),
  ]);
  const all = withOverrides(written, resolve(imageOverrides(repository, programs)));
  return [...groupBy(all, ({ program }) => program).values()]
    .map(withSolePinsFreed)
    .flatMap((rivals) => rivals.flatMap((install) => settled(install, rivals)));
}

/** A hidden folder such as `.argocd` holds the real install when nothing else in the repository does. */
function withSolePinsFreed<P extends Program>(installs: readonly Install<P>[]): readonly Install<P>[] {
  if (installs.some(({ confinedTo }) => !confinedTo)) return installs;
  const isFreed = ({ location, confinedTo = '' }: Install<P>) =>
    !location.leftOut && /(?:^|\/)\.(?!github$)[^/]+$/.test(confinedTo);
  return installs.map((install) => (isFreed(install) ? { ...install, confinedTo: undefined } : install));
}

/** An example still speaks for its own folder. Anything else that is not applied pins nothing. */
function isInstalled({ location: { leftOut }, version }: Use): boolean {
  if (!leftOut || leftOut === 'aside') return true;
  debug?.(fileOf(version.site).path, `its pin is passed over, because ${whyLeftOut[leftOut]}`);
  return false;
}

function resolved<P extends Program>(use: Use<P>, repository: Repository): Install<P>[] {
  const { program, values, numbers } = use;
  const chart = values && program.distribution.chart;
  if (chart?.onlyWith && values) {
    const wanted = valueIn(values, chart.onlyWith);
    if (!wanted?.flag && !(wanted?.value instanceof Unknown)) return [];
  }
  const tag = chart?.imageTags.map((path) => valueIn(values ?? [], path)).find((field) => field?.isSet);
  const read = ({ text }: Field, by: Use['numbers']): Resolved => {
    if (text === undefined || by === 'other') return { releases: [] };
    return by === 'chart' ? releasesOfChart(program, text) : releasesOf(program, text);
  };

  return withVariables({ field: use.version, location: use.location }, repository).flatMap((version) => {
    const packaged = read(version.field, numbers);
    const tags = tag ? withVariables({ field: tag, location: version.location }, repository) : [];
    const installAt = ({ field, location }: Placed, { releases, standIn }: Resolved): Install<P> => ({
      ...use,
      version: field,
      location,
      releases,
      packaged: packaged.releases,
      confinedTo: confinementOf(use),
      // A component that no overlay takes in is an alternative that is not in use. A template's result may be beside it.
      isFallback:
        use.isFallback ||
        isJinja(fileOf(use.version.site).path) ||
        repository.overlays.kustomizations.get(location.directory)?.fields.kind === 'Component',
      doubt: doubtAbout(field, numbers, releases, standIn),
    });
    if (!tags.length) return [installAt(version, packaged)];
    return tags.map((each) => {
      const running = read(each.field, 'release');
      // A tag such as `main`, or a digest, leaves the chart as the best evidence.
      return running.releases.length === 1 ? installAt(each, running) : installAt(version, packaged);
    });
  });
}

/** An example or fixture speaks for its own folder, unless something outside applies it. */
function confinementOf({ version, location }: Use): string | undefined {
  const outermost = location.route.at(-1)?.manifest.file ?? `${location.directory}/`;
  return sideFolderOf(outermost) && (sideFolderOf(fileOf(version.site).path) ?? sideFolderOf(outermost));
}

function doubtAbout(
  version: Field,
  numbers: Use['numbers'],
  releases: readonly Release[],
  standIn?: string,
): NotChecked | undefined {
  if (!standIn && (releases.length || !version.isSet || numbers === 'other')) return undefined;
  const reason = standIn
    ? `its chart version is not in the catalog, so chart ${standIn} (release ${releases.join()}) stands in for it`
    : 'the release that it pins cannot be told from the repository; give it with --operator or in the config';
  return { file: fileOf(version.site).path, reason };
}

/** An image override changes what is applied with it, and stands alone where that is in another repository. */
function withOverrides<P extends Program>(
  installs: readonly Install<P>[],
  overrides: readonly Install<P>[],
): Install<P>[] {
  const applies = (override: Install<P>, install: Install<P>) =>
    override.program === install.program && override.location.unit === install.location.unit && install.crds !== 'only';
  const overridden = installs.flatMap((install) => {
    // A chart that a controller renders in the cluster is out of Kustomize's reach. A tag that names no release,
    // such as a commit, leaves the chart or manifest as the best evidence.
    const found = install.tool
      ? []
      : overrides.filter((override) => applies(override, install) && override.releases.length);
    return found.length
      ? found.map(({ way, version, releases, doubt }) => ({ ...install, way, version, releases, doubt }))
      : install;
  });
  return [...overridden, ...overrides.filter((override) => !installs.some((install) => applies(override, install)))];
}

/** Leaves out a fallback that is not needed, and narrows a range or a missing version to what was rendered from it. */
function settled<P extends Program>(install: Install<P>, others: readonly Install<P>[]): Install<P>[] {
  const { location, releases, isFallback } = install;
  const firm = isFallback ? others.filter((other) => !other.isFallback && other.releases.length) : [];
  if (closest(firm, location).length) {
    debug?.(fileOf(install.version.site).path, 'its pin counts only where nothing else pins the program');
    return [];
  }
  const exact =
    releases.length === 1 || install.crds === 'only'
      ? undefined
      : others.find((other) => isRenderedFrom(other, install));
  if (!exact) return [install];
  const { way, version } = exact;
  return [{ ...install, way, version, releases: exact.releases, packaged: exact.releases, doubt: undefined }];
}

function isRenderedFrom(exact: Install, loose: Install): boolean {
  const [release, ...more] = exact.releases;
  if (!release || more.length || !exact.flags || (loose.releases.length && !loose.releases.includes(release)))
    return false;
  const folderOf = ({ version }: Install) => directoryOf(fileOf(version.site).path);
  return (
    exact.location.unit === loose.location.unit ||
    (folderOf(loose) !== '.' && isWithin(folderOf(exact), folderOf(loose)))
  );
}
