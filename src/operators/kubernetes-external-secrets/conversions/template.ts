import { isUtf8 } from 'node:buffer';
import { Declined } from '../../../manifests/edit';
import type { Rewrite } from '../../../conversions/rewrite';
import {
  fieldName,
  listAt,
  type Mapping,
  mappingAt,
  type Path,
  textAt,
  Unknown,
  type Value,
} from '../../../manifests/value';
import { matchesOf } from '../../../secrets/parts';

const root = ['spec', 'target', 'template'];
const substitution = /<%=\s*data(?:\.(\w+)|\[\s*["']([\w.-]+)["']\s*\])\s*%>/g;

const escaped = (text: string): string => text.replaceAll('{{', '{{ "{{" }}');

/** A lodash template as a Go one. Only plain substitutions have a counterpart. */
function translated(text: string, path: Path): string {
  if (/<%|\$\{/.test(text.replace(substitution, '')))
    throw new Declined(`\`${fieldName(path)}\` runs JavaScript, which has to be rewritten by hand`);
  return escaped(text).replace(substitution, (_, dotted?: string, quoted?: string) => {
    const key = dotted ?? quoted ?? '';
    return /^[a-z_]\w*$/i.test(key) ? `{{ .${key} }}` : `{{ index . "${key}" }}`;
  });
}

function decoded(value: Value, key: string): string {
  const bytes = Buffer.from(textAt(value) ?? '', 'base64');
  if (bytes.toString('base64') !== textAt(value)?.replace(/\s/g, '') || !isUtf8(bytes))
    throw new Declined(`\`spec.template.data.${key}\` is not plain text in base64, so a template cannot hold it`);
  return escaped(bytes.toString());
}

/** Without a template, External Secrets would copy the resource's own labels to the Secret, so there always is one. */
export function convertTemplate(spec: Mapping, rewrite: Rewrite): void {
  if (spec.template instanceof Unknown) throw new Declined('its template is only known at deploy time');
  const template = mappingAt(spec.template);
  if (spec.template !== undefined) rewrite.move(['spec', 'template'], root);
  if (spec.type !== undefined) {
    if (template.type) rewrite.remove(['spec', 'type']);
    else rewrite.move(['spec', 'type'], [...root, 'type']);
  }
  if (!template.metadata) rewrite.set([...root, 'metadata'], {});

  for (const { path, value } of [
    ...matchesOf(template, ['stringData', '*']),
    ...matchesOf(template, ['metadata', '*', '*']),
  ]) {
    const text = value instanceof Unknown ? value.text : textAt(value);
    if (text === undefined || (value instanceof Unknown && !text.includes('<%'))) continue;
    const next = translated(text, ['spec', 'template', ...path]);
    if (next !== text) rewrite.set([...root, ...path], next);
  }

  const texts = mappingAt(template.stringData);
  const fetched = listAt(spec.data ?? spec.properties).map((entry) => textAt(entry, 'name'));
  // A fetched key wins over `data`, and `stringData` over both.
  const kept = Object.entries(mappingAt(template.data)).filter(
    ([key]) => !fetched.includes(key) && !Object.hasOwn(texts, key),
  );
  if (template.data !== undefined) rewrite.remove([...root, 'data']);
  if (template.stringData !== undefined) rewrite.move([...root, 'stringData'], [...root, 'data']);
  for (const [key, value] of kept) rewrite.set([...root, 'data', key], decoded(value, key));
  if (kept.length && (spec.dataFrom ?? spec.dataFromWithOptions))
    rewrite.doubts.push('A key of `template.data` now wins over a key of the same name from `dataFrom`.');
  if (template.stringData ?? kept.length) {
    if (!rewrite.reaches('>=0.8.2'))
      throw new Declined('templated keys beside fetched ones need External Secrets 0.8.2');
    rewrite.set([...root, 'mergePolicy'], 'Merge');
  }
}
