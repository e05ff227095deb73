import { catalogOf } from '../catalog/catalog';
import type { SecretKinds } from '../catalog/secret-kinds';
import { Deployed } from '../deploy/deployed';
import { stagesIn } from '../deploy/environments/names';
import type { Settings } from '../deploy/settings';
import { Target } from '../deploy/target';
import type { Targets } from '../deploy/targets';
import { Manifest, manifestOf } from '../manifests/manifest';
import type { Sources } from '../manifests/sources';
import { typeNamesIn } from '../manifests/type-names';
import type { Pinned } from '../releases/pinned';
import { servedVersions } from '../schema/crd';
import type { NotChecked } from '../tree/not-checked';
import { resolveIn } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { cached, groupBy, unique, uniqueBy } from '../util/collections';
import { templatesOf } from './chart-files';
import type { LocalInstall } from './installs';
import { printoutsByFile, renderCharts } from './render-charts';

/** What Helm printed for one revision. */
export interface Rendering {
  /** The templates that printed a secret kind, or nearly. */
  readonly files: readonly SourceFile[];
  /** The templates of charts that rendered for every install. Their static reading no longer counts. */
  readonly replaced: ReadonlySet<SourceFile>;
  /** The paths of the other templates of charts that it tried. */
  readonly fellBack: ReadonlySet<string>;
  readonly notChecked: readonly NotChecked[];
  /** What these files printed, once for each install. */
  deployed(files: readonly SourceFile[]): Deployed[];
}

export async function readRendering(
  sources: Sources,
  targets: Targets,
  pinned: Pinned,
  kinds: SecretKinds,
  settings: Settings,
): Promise<Rendering> {
  const apiVersionsAt = (chartFile: SourceFile) => servedAt(chartFile, targets, pinned, settings);
  const rendered = await renderCharts({ sources, settings, kinds, apiVersionsAt });
  const failed = rendered.flatMap(({ install, chart, result }) =>
    'failure' in result ? { install, chart, ...result } : [],
  );
  const unfinished = new Set(failed.flatMap(({ chart }) => templatesOf(chart)));
  const replaced = new Set(
    unique(rendered.map(({ chart }) => chart))
      .flatMap(templatesOf)
      .filter((file) => !unfinished.has(file)),
  );
  const printouts = printoutsByFile(rendered);

  const isSilent = (file: SourceFile) =>
    !printouts.has(file) && !/\/_[^/]*$/.test(file.path) && kinds.areNamedIn(typeNamesIn(file));
  const notChecked = [
    ...uniqueBy(failed, ({ install, failure }) => `${install.directory}\0${failure}`).map(({ install, failure }) => ({
      file: resolveIn(install.directory, 'Chart.yaml') ?? install.directory,
      reason: `it was read as written and not rendered ${install.label}, since ${failure}`,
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

  const namesSecretKind = ({ typeNames }: { typeNames: readonly string[] }) =>
    typeNames.some((name) => kinds.resembles(name));
  return {
    files: [...printouts].filter(([, each]) => each.some(namesSecretKind)).map(([file]) => file),
    replaced,
    fellBack: new Set(Array.from(unfinished, ({ path }) => path)),
    notChecked,
    deployed: (files) =>
      files
        .flatMap((file) => printouts.get(file) ?? [])
        .flatMap(({ documents, install }) =>
          documents()
            .flatMap((document) => manifestOf(document) ?? [])
            .flatMap((manifest) => targetsOf(manifest, install).map((place) => new Deployed(manifest, place))),
        ),
  };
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
