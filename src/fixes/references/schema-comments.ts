import type { Document } from '../../manifests/document';
import { splitApiVersion } from '../../manifests/manifest';
import type { Edit } from '../../manifests/edit';
import type { Route } from '../../conversions/route';

const schemaComment = /(#[ \t]*(?:yaml-language-server:[ \t]*\$schema=|\$schema:[ \t]*))(\S+)/g;

/** Points a document's `yaml-language-server` comment at the schema of its new version. */
export function schemaComments({ file, yaml, form }: Document, route: Route): Edit[] {
  if (!yaml || yaml.prefix.length || form === 'embedded' || route.from === route.apiVersion) return [];
  const [[oldGroup, oldVersion], [group, version]] = [splitApiVersion(route.from), splitApiVersion(route.apiVersion)];
  const start = startOfCommentsAbove(file.text, yaml.offset);
  const end = startOfCommentsAbove(file.text, yaml.offset + yaml.text.length);

  return [...file.text.slice(start, end).matchAll(schemaComment)].flatMap(({ 1: lead = '', 2: url = '', index }) => {
    const name = new RegExp(`(?<![a-z])(${route.fromKind})(s?[_/-])${oldVersion}(?![a-z\\d])`, 'i');
    if (!name.test(url)) return [];
    const kind = route.kind === route.fromKind ? '$1' : route.kind.toLowerCase();
    const to = url.replace(name, `${kind}$2${version}`).replace(oldGroup, group);
    return { op: 'retype', site: { file, offset: start + index + lead.length }, from: url, to } as const;
  });
}

/** People put the comment on either side of `---`. */
function startOfCommentsAbove(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] === '\n') {
    const previous = start < 2 ? 0 : text.lastIndexOf('\n', start - 2) + 1;
    if (!/^(?:#|---\s|\s*$)/.test(text.slice(previous, start))) break;
    start = previous;
  }
  return start;
}
