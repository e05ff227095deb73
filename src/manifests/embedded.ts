import { type Document, partOf } from './document';
import { withPlaceholders } from './placeholders';
import { isList, isMapping, type Mapping, markOpen, type Path, textAt, Unknown, type Value, valueAt } from './value';
import { readNestedYaml, YamlDocument } from './yaml/read-yaml';

const argoSources = [['source'], ['sources']];

/** Where each kind holds chart values, or objects that are filled in later. */
const holders = new Map<string, readonly Path[]>([
  ['HelmRelease', [['spec', 'values']]],
  ['Application', argoSources.map((source) => ['spec', ...source])],
  ['ApplicationSet', argoSources.map((source) => ['spec', 'template', 'spec', ...source])],
  [
    'HelmChart',
    [
      ['spec', 'valuesContent'],
      ['spec', 'values'],
    ],
  ],
  ['Kustomization', [['helmCharts']]],
  ['ConfigMap', [['data', 'values.yaml']]],
  ['Template', [['objects']]],
]);

/** Under these keys a kind and API version select or describe objects, and declare none. */
const refers =
  /^(?:patch|postRenderers?$|kustomize$|target$|healthChecks$|ignoreDifferences$|ownerReferences$|match$|exclude$|validate$|mutate$|pattern$|asserts?$|examples?$)/;

/** Files without a kind that are not chart values: helm-unittest suites, API descriptions and workflows. */
const isOtherFormat = (value: Mapping): boolean =>
  'suite' in value ||
  isList(value.tests) ||
  'openapi' in value ||
  'swagger' in value ||
  ('jobs' in value && 'true' in value);

/** The resources that a document hands to a chart, each with the form `embedded`. */
export function embeddedIn(document: Document): Document[] {
  const { value, file } = document;
  if (!isMapping(value)) return [];
  const isValuesFile = value.kind === undefined && !isOtherFormat(value) && !file.path.endsWith('.json');
  const roots = isValuesFile ? [[]] : holders.get(textAt(value, 'kind') ?? '');
  return (roots ?? []).flatMap((root) => search(document, root, valueAt(value, ...root)));
}

/** A reference has a name at most. A resource has a body, even in a chart's own layout. */
const isResource = (value: Value): boolean =>
  isMapping(value) &&
  typeof value.apiVersion === 'string' &&
  typeof value.kind === 'string' &&
  ('metadata' in value || 'spec' in value);

function search(document: Document, path: Path, value: Value | undefined): Document[] {
  if (typeof value === 'string') return searchText(document, path, value);
  if (value instanceof Unknown) return value.source === 'variable' ? searchText(document, path, value.text) : [];
  if (isList(value)) return value.flatMap((item, index) => search(document, [...path, index], item));
  if (!isMapping(value) || value.enabled === false) return [];
  if (isResource(value)) return [partOf(document, path, value, 'embedded')];
  return Object.entries(value).flatMap(([key, child]) =>
    refers.test(key) ? [] : search(document, [...path, key], child),
  );
}

function searchText(document: Document, path: Path, text: string): Document[] {
  if (!text.includes('apiVersion:')) return [];
  const { documents, flaws } = readNestedYaml({ document, path }, text);
  if (flaws.length) return headersIn(document, path, text);
  return documents
    .map(withPlaceholders)
    .flatMap((nested) => (isMapping(nested.value) ? search(nested, [], nested.value) : []));
}

/** A string that the chart runs as a template is not YAML yet, but its API versions and kinds are plain to see. */
function headersIn(holder: Document, path: Path, text: string): Document[] {
  const { file } = holder;
  let searchFrom = holder.offsetOf(path, 'value');
  return text.split(/^---/m).flatMap((part) => {
    const [line, apiVersion] = /^apiVersion: +["']?([\w./-]+)["']?(?=\s|$)/m.exec(part) ?? [];
    const kind = /^kind: +["']?(\w+)/m.exec(part)?.[1];
    const offset = line ? file.text.indexOf(line, searchFrom) : -1;
    if (!line || !apiVersion || offset < 0) return [];
    searchFrom = offset + line.length;
    const yaml = { text: line, offset, prefix: [] };
    return kind ? new YamlDocument(file, markOpen({ apiVersion, kind }), 'embedded', yaml) : [];
  });
}
