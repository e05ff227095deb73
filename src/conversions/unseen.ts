import type { FieldSite } from '../manifests/document';
import { isOpen } from '../manifests/value';
import { writtenAt } from '../manifests/edit';

const printsYaml = /\{\{.*?\b(?:toYaml|toJson|include|tpl|n?indent|template\s+")/;

/** Whether a collection may get entries that no reading shows. Those under a template's `if` or `range` are shown. */
export function hasUnseenEntries(site: FieldSite): boolean {
  const { document, path } = site;
  const { file, form, yaml } = document;
  if (!isOpen(writtenAt(site))) return false;
  if (form !== 'helm' || !yaml || !path.length) return true;
  const start = document.offsetOf(path, 'key');
  const depth = file.positionOf(start).column - (typeof path.at(-1) === 'number' ? 2 : 1);
  const sibling = new RegExp(`\\n {0,${Math.max(depth, 0)}}[^\\s#-]`, 'g');
  sibling.lastIndex = start - yaml.offset;
  return printsYaml.test(file.text.slice(start, yaml.offset + (sibling.exec(yaml.text)?.index ?? yaml.text.length)));
}
