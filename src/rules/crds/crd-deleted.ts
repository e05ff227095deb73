import type { Deployed } from '../../deploy/deployed';
import { sideFolderOf } from '../../deploy/environments/side-folders';
import { pruning } from '../../deploy/lifecycle';
import { fileOf } from '../../manifests/document';
import { isChart } from '../../manifests/helm/charts';
import { listAt, textAt, valueAt } from '../../manifests/value';
import type { Crd } from '../../releases/definitions/crd';
import type { Resource } from '../../releases/resource';
import type { Change } from '../../secrets/change';
import { directoryOf, nameOf } from '../../tree/paths';
import { groupBy } from '../../util/collections';
import { listed } from '../../util/words';
import type { Problem, Rule } from '../rule';
import { manifestCount, tiesTo, type TouchedCrd, touchedCrds, usersOf } from './crd-pairs';

const loss = 'Deleting a CRD deletes every object of its kind, and the Secrets that those own.';
const advice =
  'To keep them, first annotate the CRD with `helm.sh/resource-policy: keep`, `argocd.argoproj.io/sync-options: Prune=false` or `kustomize.toolkit.fluxcd.io/prune: disabled`.';

export const crdDeleted: Rule = {
  id: 'crd-deleted',
  summary: 'The change deletes the CRD of a secret kind',
  severity: 'error',
  effect: 'deleted',
  change(change, report) {
    const unused: TouchedCrd[] = [];
    for (const deleted of touchedCrds(change).filter(({ after }) => !after)) {
      const { before, operator, isRefresh } = deleted;
      if (isPulledChart(before, change)) continue;
      const users = new Set(usersOf(before, operator, change.base));
      const kept = change.kept.filter((pair) => users.has(pair.before));
      const stranded = kept.filter(
        ({ after }) =>
          !change.head.definitions
            .candidatesFor(after)
            .some(({ crd }) => crd && crd.manifest.file !== before.manifest.file),
      );
      if (stranded.some((pair) => losesItsChart(pair.before, change))) continue;
      const resources = stranded.map(({ after }) => after);
      if (resources.length) report(strandedProblem(deleted, resources, change));
      else if (!isRefresh && !kept.length && !hasOtherCopy(before, change)) unused.push(deleted);
    }
    for (const [operator, alike] of groupBy(unused, (each) => each.operator)) {
      const kinds = listed(alike.map(({ before }) => before.definition.kind));
      report({
        site: alike[0].before.site,
        key: operator.id,
        severity: 'warning',
        message: `The change deletes the CRD of ${kinds}. No manifest here needs that, but others may. ${loss}`,
        advice,
      });
    }
  },
};

/** Kustomize keeps the charts that it downloads under `charts/`, and downloads them again when they are gone. */
function isPulledChart({ manifest: { file } }: Crd, { head }: Change): boolean {
  const above = /^(?:(.*)\/)?charts\/[^/]+\//.exec(file);
  const charts = above ? listAt(head.overlays.kustomizations.get(above[1] ?? '.')?.fields, 'helmCharts') : [];
  return charts.some((chart) => valueAt(chart, 'repo') && file.includes(`/${textAt(chart, 'name')}/`));
}

/** The removal of a whole chart is another rule's. */
const losesItsChart = ({ installation }: Resource, { head }: Change): boolean =>
  installation.pins.some(
    ({ site, values, crds }) => site && values && crds?.installed && !head.sources.file(fileOf(site).path),
  );

const hasOtherCopy = ({ manifest, definition: { group, kind } }: Crd, { head }: Change): boolean =>
  head.definitions.index.filesFor(group, kind).some(({ path }) => path !== manifest.file && !sideFolderOf(path));

function strandedProblem({ before, isRefresh }: TouchedCrd, resources: readonly Resource[], change: Change): Problem {
  const isHandedOver = resources.every(({ installation }) => installation.pins.some(({ crds }) => crds?.installed));
  const isKept = isShielded(before, change);
  const deletion = isHandedOver ? `A chart installs it now, but pruning the old one deletes it first. ${loss}` : loss;
  const outcome = isKept ? 'It stays where it is installed, but a new cluster will lack it.' : deletion;
  return {
    site: before.site,
    key: before.title,
    severity: isRefresh || isHandedOver || isKept ? 'warning' : 'error',
    effect: isKept ? 'advice' : 'deleted',
    message: `The change deletes ${before.title}, which is needed by ${manifestCount(resources)}. ${outcome}`,
    advice: isKept ? undefined : advice,
    related: tiesTo(resources, () => ['kind'], 'needs it'),
  };
}

/** Whether the tool that applied it leaves it in the cluster. */
function isShielded({ manifest }: Crd, { base }: Change): boolean {
  const directory = directoryOf(manifest.file);
  const isKept = (object: Deployed) => pruning(object) === 'never' || object.target.gitops.prune === false;
  return (
    (nameOf(directory) === 'crds' && isChart(base.sources, directoryOf(directory))) ||
    base.targets.deploy(manifest).every(isKept)
  );
}
