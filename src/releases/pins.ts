import { catalogOf } from '../catalog/catalog';
import type { Chart } from '../catalog/distribution';
import type { Operator } from '../catalog/operator';
import { holds } from '../catalog/releases';
import { gitOpsOf } from '../deploy/gitops/applier';
import type { GitOps } from '../deploy/gitops/gitops';
import { mergedValues, valueIn } from '../deploy/installs/chart-values';
import { flagsIn } from '../deploy/installs/image';
import type { Install } from '../deploy/installs/installs';
import type { Program } from '../deploy/installs/programs';
import type { Field } from '../manifests/field';
import { isList, Unknown } from '../manifests/value';
import type { Pin, PinnedCrds } from './pin';

export interface OperatorProgram extends Program {
  readonly operator: Operator;
}

const uncatalogued = { releases: [], charts: {} };

export const programOf = (operator: Operator): OperatorProgram => ({
  operator,
  distribution: operator.distribution ?? { images: [], repositories: [] },
  catalog: () => (operator.upstream ? catalogOf(operator.id) : uncatalogued),
});

/** An install as rules see it. */
export function pinOf(install: Install<OperatorProgram>): Pin {
  const { program, releases, way, version, values, location } = install;
  const { chart } = program.distribution;
  const pin = { operator: program.operator, releases, way, site: version.site };
  const [applier] = location.route;
  const gitops: GitOps = install.tool || !applier ? { tool: install.tool } : gitOpsOf(applier);
  if (values && chart) {
    return {
      ...pin,
      values: mergedValues(values),
      flags: flagsOf(chart, values),
      crds: crdsOf(chart, values, install, gitops),
    };
  }
  const crds = install.crds && {
    installed: true,
    releases: install.packaged,
    keptByHelm: false,
    keptByArgo: false,
    gitops,
  };
  return { ...pin, flags: install.flags, crds };
}

function flagsOf({ flags = {}, extraArguments }: Chart, values: readonly Field[]): string[] {
  const written = (name: string, value: Field | undefined) =>
    value?.text === undefined ? name : `${name}=${value.text}`;
  const switched = Object.entries(flags).flatMap(([flag, path]) => {
    const value = valueIn(values, path);
    return value?.text === undefined ? [] : written(flag, value);
  });
  const extra = extraArguments && valueIn(values, extraArguments);
  if (!extra) return switched;
  return [
    ...switched,
    ...(isList(extra.value) ? flagsIn(extra.texts) : extra.entries.map(([name, value]) => written(`--${name}`, value))),
  ];
}

function crdsOf(
  { crds }: Chart,
  values: readonly Field[],
  { packaged }: Install,
  gitops: GitOps,
): PinnedCrds | undefined {
  if (!crds) return undefined;
  const { switches = [], kindSwitches = {}, offByDefault, inCrdsFolder, annotations, keep } = crds;
  const written = switches.flatMap((path) => valueIn(values, path) ?? []).filter((field) => field.isSet);
  const deciding = written.find(({ flag }) => flag) ?? written.find(({ flag }) => flag === undefined) ?? written[0];
  const mayBeElsewhere = offByDefault && values.some(({ value }) => value instanceof Unknown);
  const byDefault = mayBeElsewhere ? undefined : !offByDefault;
  const annotation = (key: string) => (annotations && valueIn(values, [...annotations, key])?.text) ?? '';
  const keptByDefault =
    keep && holds(packaged, keep.releases) !== 'never' && valueIn(values, keep.path)?.flag !== false;
  return {
    installed: deciding ? deciding.flag : byDefault,
    site: deciding?.site,
    omitted: new Map(
      Object.entries(kindSwitches).flatMap(([kind, path]) => {
        const value = valueIn(values, path);
        return value?.flag === false ? [[kind, value.site]] : [];
      }),
    ),
    releases: packaged,
    keptByHelm: Boolean(inCrdsFolder || keptByDefault) || annotation('helm.sh/resource-policy') === 'keep',
    keptByArgo: annotation('argocd.argoproj.io/sync-options').includes('Prune=false'),
    gitops,
  };
}
