import { groupBy } from '../../util/collections';
import type { TerraformBlock } from '../../manifests/terraform/block';
import { blocksIn } from '../../manifests/terraform/read-terraform';
import { mayGrow, Unknown } from '../../manifests/value';
import { directoryOf, resolveIn } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { narrowedBy } from '../environments/location';
import { isRetired } from '../environments/side-folders';
import { Field, firstSet } from '../../manifests/field';
import type { Repository } from '../repository';
import { setValue } from './chart-values';
import { TerraformModules } from './terraform-modules';
import type { ChartInstall } from './use';

/** `helm_release` resources, once for each root module and `.tfvars` file that gives them other values. */
export function terraformCharts(repository: Repository, isRelevant: (file: SourceFile) => boolean): ChartInstall[] {
  const { sources } = repository;
  const files = repository.terraformFiles().filter(({ path }) => !isRetired(path));
  const releases = files.filter(({ text }) => text.includes('helm_release'));
  if (!releases.length) return [];
  const modules = new TerraformModules(files, sources);
  const relevant = groupBy(files.filter(isRelevant), ({ path }) => directoryOf(path));
  // The chart's name may be a variable, from a file beside the resource or from a caller.
  const mayMatter = (file: SourceFile) =>
    isRelevant(file) || (relevant.size > 0 && /\bchart\s*=\s*(?:"\$\{)?(?:var|local|each)\./.test(file.text));

  return releases.filter(mayMatter).flatMap((file) =>
    blocksIn(sources.read(file))
      .filter(({ type, labels }) => type === 'resource' && labels[0] === 'helm_release')
      .flatMap((block) => instancesOf(block, modules, repository)),
  );
}

function instancesOf(block: TerraformBlock, modules: TerraformModules, repository: Repository): ChartInstall[] {
  const release = Field.in(block);
  const directory = directoryOf(block.file.path);
  return modules.scopesOf(directory).flatMap((scope) => {
    if (scope.resolve(release.at('count')).text === '0') return [];
    const each = release.at('for_each');
    const home = repository.locationOf(`${scope.root}/main.tf`);
    const location = scope.label ? narrowedBy(home, scope.label) : home;
    const entries = each.isSet ? scope.resolve(each).entries : [];
    return (entries.length ? entries : [undefined]).map((entry): ChartInstall => {
      const resolve = (field: Field) => scope.resolve(field, entry);
      const chart = resolve(release.at('chart'));
      const source = resolve(release.at('repository'));
      const path = chart.spelling?.replace(/^\$\{path\.module\}\//, '');
      const sets = ['set', 'set_sensitive'].map((name) => release.at(name));
      return {
        way: 'Terraform helm_release',
        tool: 'terraform',
        location,
        chart: path ?? '',
        repository: source.text,
        directory: source.isSet || path === undefined ? undefined : resolveIn(directory, path),
        version: resolve(firstSet(release.at('version')) ?? release.at('chart').as(undefined)),
        values: [
          ...valuesOf(block, repository).map((layer) => scope.resolveWithin(layer)),
          ...sets.flatMap((list) => [
            ...(mayGrow(list.value) ? [list.unknown] : []),
            ...list.items.map((item) => setValue(item.at('name').text, resolve(item.at('value')))),
          ]),
        ],
      };
    });
  });
}

function valuesOf(block: TerraformBlock, { layout }: Repository): Field[] {
  const list = Field.in(block).at('values');
  if (list.value instanceof Unknown) return [list];
  return list.items.map((item, index) => {
    const [, path] =
      /^(?:\$\{)?(?:template)?file\(\s*"(?:\$\{path\.(?:module|root)\}\/)?([^"$]+)"/.exec(item.spelling ?? '') ?? [];
    if (path) return layout.read(resolveIn(directoryOf(block.file.path), path)) ?? item.unknown;
    const [document] = block.read('values', index).documents;
    return document ? Field.in(document) : item.unknown;
  });
}
