import { cached } from '../../../util/collections';
import { offsetOf } from '../../../manifests/document';
import { chartOf } from '../../../manifests/helm/charts';
import type { Sources } from '../../../manifests/sources';
import { mayGrow, type Path, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';

const helpers = new WeakMap<Sources, Map<string, string>>();

/** The text of every named template, by chart and name. */
const helpersIn = (sources: Sources): ReadonlyMap<string, string> =>
  cached(helpers, sources, () => {
    const entries = sources.filesAt(/(?:^|\/)templates\/(?:.*\/)?_[^/]*$/).flatMap(({ path, text }) =>
      text
        .split(/\{\{-?\s*define\s+"/)
        .slice(1)
        .map(
          (definition) =>
            [`${chartOf(path, sources.tree)}\0${definition.slice(0, definition.indexOf('"'))}`, definition] as const,
        ),
    );
    return new Map(entries);
  });

/** The lines of the mapping whose key is at `path`, with the template actions among them. */
function blockAt(resource: Resource, path: Path): string {
  const { file } = resource.document;
  const { line, column } = file.positionOf(offsetOf(resource.siteOf(path, 'key')));
  const lines = [file.line(line)];
  for (let next = line + 1; ; next++) {
    const text = file.line(next);
    const indent = text.search(/\S/);
    if (indent < 0 || (indent < column && !text.startsWith('{{', indent))) return lines.join('\n');
    lines.push(text);
  }
}

/** Whether the labels at `path` include a helper of the chart that sets `key` to the Helm release's name. */
export function helperSetsReleaseName(resource: Resource, path: Path, key: string, sources: Sources): boolean {
  const labels = valueAt(resource.value, ...path);
  if (resource.document.form !== 'helm' || !mayGrow(labels)) return false;
  const setsKey = (line: string) =>
    line.trimStart().startsWith(`${key}:`) && /:\W*\.Release\.Name\W*(?:quote\W*)?$/.test(line);
  const texts = new Set([blockAt(resource, path)]);
  for (const text of texts) {
    if (text.split('\n').some(setsKey)) return true;
    for (const [, name] of text.matchAll(/^\s*(?:labels:\s*)?\{\{-?\s*(?:include|template)\s+"([^"]+)"/gm)) {
      texts.add(helpersIn(sources).get(`${chartOf(resource.file, sources.tree)}\0${name}`) ?? '');
    }
  }
  return false;
}
