import { catalogOf } from '../catalog/catalog';
import type { SecretKinds } from '../catalog/secret-kinds';
import { Deployed } from '../deploy/deployed';
import { stagesIn } from '../deploy/environments/names';
import { gitOpsOf } from '../deploy/gitops/applier';
import type { GitOps } from '../deploy/gitops/gitops';
import type { Settings } from '../deploy/settings';
import { Target } from '../deploy/target';
import type { Targets } from '../deploy/targets';
import type { Document, Site } from '../manifests/document';
import { Manifest, manifestOf } from '../manifests/manifest';
import { typeNamesIn } from '../manifests/type-names';
import type { Sources } from '../manifests/sources';
import type { Path } from '../manifests/value';
import type { Pinned } from '../releases/pinned';
import { servedVersions } from '../schema/crd';
import type { NotChecked } from '../tree/not-checked';
import { resolveIn } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { cached, groupBy, unique, uniqueBy } from '../util/collections';
import { templatesOf } from './chart-files';
import type { LocalInstall } from './installs';
import { ChartBlame } from './pulled-output';
import { chartTitle, type RemoteChart } from './remote-charts';
import { printoutsByFile, renderCharts } from './render-charts';
import type { Printout, PulledInput } from './render-install';
import type { RenderedRemote } from './render-remote';

/** What Helm printed for one revision. */
export interface Rendering {
  /** The templates that printed a secret kind, or nearly. */
  readonly files: readonly SourceFile[];
  /** The templates of charts that rendered for every install. Their static reading no longer counts. */
  readonly replaced: ReadonlySet<SourceFile>;
  /** The files that stand for pulled charts. What those print may refer to names that the file does not spell. */
  readonly pulled: readonly SourceFile[];
  /** With `--pull-charts`, every remote chart, whether it was pulled or not. */
  readonly remote: readonly RemoteChart[];
  readonly ignored: readonly IgnoredValue[];
  /** The `originOf` what it tried to render and could not. */
  readonly fellBack: ReadonlySet<string>;
  readonly notChecked: readonly NotChecked[];
  /** What these files printed, once for each install. */
  deployed(files: readonly SourceFile[]): Deployed[];
  /** The install of a pulled chart that printed an object, or else the path of its file. */
  originOf(object: Manifest): string;
}

/** A reference to a Secret in the values of a pulled chart, which the chart does not print. */
export interface IgnoredValue {
  /** The same on base and head. */
  readonly id: string;
  readonly path: Path;
  readonly site: Site;
  /** The chart's version, if the change bumps it and leaves the value alone. */
  readonly bump?: Site;
}

export async function readRendering(
  sources: Sources,
  targets: Targets,
  pinned: Pinned,
  kinds: SecretKinds,
  settings: Settings,
  base?: Rendering,
): Promise<Rendering> {
  const apiVersionsAt = (chartFile: SourceFile) => servedAt(chartFile, targets, pinned, settings);
  const { repository } = targets;
  const {
    local: rendered,
    remote,
    pulled,
  } = await renderCharts({ sources, repository, settings, kinds, apiVersionsAt });
  const failed = rendered.flatMap(({ install, chart, result }) =>
    'failure' in result ? { install, chart, ...result } : [],
  );
  const unfinished = new Set(failed.flatMap(({ chart }) => templatesOf(chart)));
  const replaced = new Set(
    unique(rendered.map(({ chart }) => chart))
      .flatMap(templatesOf)
      .filter((file) => !unfinished.has(file)),
  );
  const printouts = printoutsByFile([...rendered, ...pulled]);
  const notPulled = pulled.flatMap(({ remote, result }) => ('failure' in result ? { ...remote, ...result } : []));

  const isSilent = (file: SourceFile) =>
    !printouts.has(file) && !/\/_[^/]*$/.test(file.path) && kinds.areNamedIn(typeNamesIn(file));
  const notChecked = [
    ...uniqueBy(failed, ({ install, failure }) => `${install.directory}\0${failure}`).map(({ install, failure }) => ({
      file: resolveIn(install.directory, 'Chart.yaml') ?? install.directory,
      reason: `it was read as written and not rendered ${install.label}, since ${failure}`,
    })),
    ...notPulled.map(({ file, chart, failure }) => ({
      file: file.path,
      reason: `${chartTitle(chart)} was not rendered, since ${failure}`,
    })),
    ...[...replaced].filter(isSilent).map(({ path }) => ({
      file: path,
      reason: 'Helm prints nothing for it with the values in the repository',
    })),
  ];

  const numbers = new Map<LocalInstall, number>();
  for (const alike of groupBy(rendered, ({ install }) => `${install.directory}\0${install.label}`).values()) {
    for (const [index, { install }] of alike.entries()) numbers.set(install, index);
  }
  const installed = new Map<LocalInstall, Map<Target, Target>>();
  function targetsOf(manifest: Manifest, install: LocalInstall): Target[] {
    const { applier, label, namespace } = install;
    const all = targets.of(manifest);
    const own = all.filter(({ gitops }) => applier && gitops.application === applier.name.text);
    const known = cached(installed, install, () => new Map<Target, Target>());
    return (own.length ? own : all).map((each) =>
      cached(known, each, () => {
        // Two installs of a chart may be in two environments, whatever the chart's own place says.
        const location = each.location.with({
          unit: [each.unit, label, numbers.get(install)].join('\0'),
          cluster: own.length ? each.cluster : undefined,
          hints: [...each.hints, ...stagesIn(label)],
        });
        const gitops = () => ({ ...each.gitops, ...applier?.gitops });
        return new Target(location, each.sections, gitops, namespace ?? each.namespace);
      }),
    );
  }

  const remoteOf = new Map(
    pulled.flatMap((each) => ('failure' in each.result ? [] : [[each.result.install, each] as const])),
  );
  const keyOf = (install: LocalInstall) => remoteOf.get(install)?.remote.key ?? install.directory;
  const earlier = groupBy(base?.remote ?? [], ({ key, parent }) => `${key}\0${parent?.alias ?? ''}`);
  const blames = new Map<PulledInput, ChartBlame>();
  const blameFor = (input: PulledInput, install: LocalInstall) =>
    cached(blames, input, () => new ChartBlame(input, earlier.get(`${keyOf(install)}\0${input.alias}`)?.[0]));
  const remoteTargets = new Map<RenderedRemote, Target[]>();
  const origins = new WeakMap<Document, string>();

  function deployedFrom({ documents, install, pulled: input }: Printout): Deployed[] {
    const whole = remoteOf.get(install);
    return documents().flatMap((document) => {
      const written = manifestOf(document);
      if (!written) return [];
      const places = whole
        ? cached(remoteTargets, whole, () => targetsAt(whole, targets))
        : targetsOf(written, install);
      if (!input) return places.map((place) => new Deployed(written, place));
      origins.set(document, keyOf(install));
      const manifest = blameFor(input, install).locate(written, whole?.remote.installer?.build?.overlays);
      return places.map((place) => new Deployed(manifest, place));
    });
  }

  const ignored = [...rendered, ...pulled].flatMap(({ result }) =>
    'failure' in result
      ? []
      : result.ignored.map(({ setting, pulled: input }) => ({
          id: `${result.install.name ?? result.install.directory}\0${setting.path.join('.')}`,
          path: setting.path,
          site: setting.layer.at(...setting.path).site,
          bump: blameFor(input, result.install).isBumpOnly(setting) ? input.version.site : undefined,
        })),
  );

  const namesSecretKind = ({ typeNames }: { typeNames: readonly string[] }) =>
    typeNames.some((name) => kinds.resembles(name));
  return {
    files: [...printouts].filter(([, each]) => each.some(namesSecretKind)).map(([file]) => file),
    replaced,
    pulled: [...printouts].filter(([, each]) => each.some((printout) => printout.pulled)).map(([file]) => file),
    remote,
    ignored,
    fellBack: new Set([
      ...Array.from(unfinished, ({ path }) => path),
      ...failed.map(({ install }) => install.directory),
      ...notPulled.map(({ key }) => key),
    ]),
    notChecked,
    deployed: (files) => files.flatMap((file) => printouts.get(file) ?? []).flatMap(deployedFrom),
    originOf: ({ document, file }) => origins.get(document) ?? file,
  };
}

/** What a pulled chart prints lands where its install does. */
function targetsAt(
  { remote: { location, file, installer }, namespace }: RenderedRemote,
  { configured }: Targets,
): Target[] {
  const [applier] = location.route;
  // Helm deletes what a new revision of a release no longer has.
  const gitops = (): GitOps =>
    installer?.kind === 'HelmRelease' ? { tool: 'helm', prune: true } : applier ? gitOpsOf(applier) : {};
  return configured
    .sectionsFor(location, file.path)
    .map((sections) => new Target(location, sections, gitops, namespace));
}

/** For each operator, what its newest possible release serves, as `group/version` and `group/version/Kind`. */
function servedAt(file: SourceFile, targets: Targets, pinned: Pinned, { operators }: Settings): string[] {
  const places = targets.of(new Manifest({ file, value: {}, form: 'plain', offsetOf: () => 0 }, {}));
  const served = operators
    .filter(({ upstream }) => upstream)
    .flatMap((operator) => {
      const releases = places.map((place) => pinned.installationAt(operator, place).releases.at(-1) ?? '');
      return Object.entries(operator.kinds).flatMap(([group, kinds]) =>
        kinds.flatMap((kind) => {
          // Where environments differ, only what all of them serve can be printed for all of them.
          const [first = [], ...others] = releases.map((each) =>
            servedVersions(catalogOf(operator.id).definitionAt(group, kind, each)),
          );
          const versions = first.filter((version) => others.every((other) => other.includes(version)));
          return versions.flatMap((version) => [`${group}/${version}`, `${group}/${version}/${kind}`]);
        }),
      );
    });
  return unique(served);
}
