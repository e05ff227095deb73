import { isList, isMapping, valueAt } from '../../manifests/value';
import { nameOf } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { narrowedBy } from '../environments/location';
import { stagesIn } from '../environments/names';
import { Field, firstSet } from '../../manifests/field';
import type { Repository } from '../repository';
import type { ChartInstall } from './use';

const listsCharts = /chart|release|helm|addon/i;
const versionKeys = ['chartVersion', 'chart_version', 'version', 'defaultVersion', 'targetRevision'];

/**
 * Charts in a layout of the repository's own, which a script, Fleet or a chart of Applications installs: any mapping
 * with a chart and its version.
 */
export function listedCharts(file: SourceFile, repository: Repository): ChartInstall[] {
  const home = repository.locationOf(file.path);
  const location = stagesIn(file.path).length ? narrowedBy(home, file.path) : home;
  const search = (field: Field, key: string): ChartInstall[] => {
    if (isList(field.value)) return field.items.flatMap((item) => search(item, key));
    if (!isMapping(field.value) || field.at('enabled').flag === false) return [];
    const inChildren = () => field.entries.flatMap(([childKey, child]) => search(child, childKey));
    if (!versionKeys.some((each) => valueAt(field.value, each) !== undefined)) return inChildren();
    const first = (...keys: string[]) => firstSet(...keys.map((each) => field.at(each)));
    const source = first('repo', 'repository', 'repoURL', 'repoUrl', 'chartRepository', 'chart_repo_url')?.text;
    const isEntry = listsCharts.test(key) || /^(?:https?|oci):/.test(source ?? '');
    const chart = first('chart', 'chartName', 'chart_ref')?.text ?? (isEntry ? field.at('name').text : undefined);
    const version = first(...versionKeys);
    if (!chart || !version) return inChildren();
    const values = [first('values', 'valuesObject')?.parsed ?? []].flat();
    return [{ way: 'list of charts', chart, repository: source, version, values, location, isFallback: true }];
  };
  const name = nameOf(file.path);
  // A list that is the whole file has only the file's name to say what it lists.
  const title = listsCharts.test(name) || name.includes('version') ? 'charts' : '';
  return repository.sources
    .read(file)
    .documents.flatMap((document) => search(Field.in(document), isList(document.value) ? title : ''));
}
