import { isFieldName, isKeyName, isKnownWord, isPlainName } from '../manifests/field-names';

/**
 * Where a line stands. In a `resource` the schema says what each field is for. `elsewhere` is anything that nobody
 * vouches for: chart values, annotations, a field that the schema refuses.
 */
export type LinePlace = 'resource' | 'labels' | 'template' | 'elsewhere';

/** Fields that name an object or a field wherever they stand. */
const identifying = /^(?:apiVersion|kind|group|version|name|namespace|path|op)$/;
/** Fields of a resource that hold a name or a setting, by how they end. */
const naming = new RegExp(
  `(?:${[
    '(?<!user)name|namespace|kind|group|version|stage|path|mount|point|property|^(?:secret|remote)?key',
    'policy|strategy|type|scope|mode|format|encoding|algorithm|options|interval|duration|wave|port|size',
    'role|arn|region|service|server|url|provider|controller|(?:project|region|secret|version)id',
  ].join('|')})$`,
  'i',
);
const credential = /pass|pwd|token|secret|credential|key/i;

/** Nothing, YAML's own words, the ends of a heredoc, a small number or a duration. */
const trivial =
  /^(?:|~|null|true|false|yes|no|on|off|[|>][+-]?|(?:<<-?)?(?:eo[a-z]|yaml)|-?\d{1,3}(?:\.\d{1,2})?|(?:\d{1,4}[smhd]){1,3})$/i;
const schemaComment = /^\s*# yaml-language-server: \$schema=[\w:/.~-]+$/;
const entry = /^(?:["']?([\w./$-]+|<<)["']?\s*(?::(?=\s|$)|(?<=["']):|=(?=\s)))?\s*(.*)$/s;
const uuid = /^(?:uuid\/)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

const action = /\{\{.{0,500}?\}\}|<%=.{0,500}?%>|\$\{[\w.]{1,100}\}/g;
/** The texts in an action that name a key or a helper. */
const nameInAction = /\b(?:index \.|include|template) \\?"([\w.-]+)\\?"|\bdata\[\\?["']([\w.-]+)\\?["']\]/g;
/** How a Helm template prints text that is a template for the operator. */
const helmEscape = /\{\{-?\s*(?:`([^`]*)`|"(\{\{|\}\})"|"(\{\{[^"]*\}\})")\s*(?:\| quote\s*)?-?\}\}/g;
const templateFunction = /^(?:b64(?:enc|dec)|base64(?:en|de)code|pkcs12\w{0,12}|sha\d{1,3}sum)$/;
const longestLine = 2000;

/** The pieces of a line that are not known to be harmless. `above` is the line before it. */
export function doubtsIn(written: string, place: LinePlace, above = ''): string[] {
  if (written.length > longestLine) return [written];
  if (schemaComment.test(written)) return [];
  const unescaped = written.replace(helmEscape, '$1$2$3');
  const actions = unescaped.match(action) ?? [];
  const [code = '', ...comments] = unescaped.replace(action, '').split(/(?:^|\s)#/);
  const line = code.replace(/^\s*(?:-+(?:\s+|$))*/, '');
  const doubts = [...actions.filter((each) => !onlyRefers(each)), ...comments.filter((each) => each.trim())];
  if (place === 'template') {
    // Without an action, a line of a template is a value as it stands.
    const isValue = !actions.length && !/^(?:[\w.-]+: [|>][+-]?)?\s*$/.test(line);
    return isValue ? [written] : [...doubts, ...doubtsInTemplate(line)];
  }

  let field = '';
  let here: LinePlace = place;
  for (const piece of line.split(/(?<=\})|[[{,]/)) {
    const [, key, text = ''] = entry.exec(piece.replace(/[\]}]/g, '').trim()) ?? [];
    if (key !== undefined) field = key;
    if (key !== undefined && key !== '<<' && !isFieldName(key)) doubts.push(key);
    const anchor = /^[&*](\S+)\s*/.exec(text);
    if (anchor?.[1] && !isKeyName(anchor[1])) doubts.push(anchor[1]);
    const value = text.slice(anchor?.[0].length).replace(/^["']+|["']+$/g, '');
    // The `value` of a JSON patch is the field that its `path` names.
    const patched = field === 'value' ? /\bpath"?: "?\/spec\/[\w/]*\/(\w+)/.exec(`${above}\n${line}`)?.[1] : undefined;
    if (!isHarmless(value, patched ?? field, patched ? 'resource' : here)) doubts.push(value);
    if (key !== undefined) here = placeBelow(key, here);
    if (piece.endsWith('}') && here === 'labels') here = place;
  }
  return doubts;
}

/** The place of what a field holds. */
export function placeBelow(key: string, place: LinePlace): LinePlace {
  if (place === 'resource' && /^(?:match)?labels$/i.test(key)) return 'labels';
  return place === 'labels' || /annotations$/i.test(key) ? 'elsewhere' : place;
}

function isHarmless(value: string, field: string, place: LinePlace): boolean {
  if (trivial.test(value)) return true;
  const holdsName =
    identifying.test(field) ||
    (place === 'labels' && !credential.test(field)) ||
    // An annotation under a domain is a setting of that domain's tool.
    ((place === 'resource' || field.includes('/')) && naming.test(field));
  if (!holdsName) return false;
  if (/^arn:[\w:/+=.@-]+$/.test(value) || (/version/i.test(field) && uuid.test(value))) return true;
  // A conversion ends the name of a store with a digest.
  const words = value.replace(/(?<=[a-z])-[\da-f]{8}$/, '').split(/[:=*]|~1/);
  return words.every((word) => !word || isPlainName(word));
}

/** An action that only names values and functions. A text or a comment in it could be a value itself. */
function onlyRefers(written: string): boolean {
  const code = written.replace(nameInAction, ' $1$2 ');
  const words = code.match(/[\p{L}\p{N}_]+/gu) ?? [];
  return !/["'`]|\/\*/.test(code) && words.every((word) => isKeyName(word) || templateFunction.test(word));
}

/** Around its actions, a template that only refers to values has a key, and words such as `postgres` or `host`. */
function doubtsInTemplate(line: string): string[] {
  const [, key, text = ''] = /^(?:["']?([\w.-]+)["']?\s*[:=](?!\/))?(.*)$/s.exec(line) ?? [];
  const isFilledIn = /(?:pass(?:word)?|token|secret)["']?\s*[:=]\s*["']?\w|:\/\/[^\s/:]*:[^\s/]+@/i.test(line);
  const words = text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const doubts = words.filter((word) => isFilledIn || !(/^(?:\d{1,5}|[a-z]{1,4})$/.test(word) || isKnownWord(word)));
  return key === undefined || isKeyName(key) ? doubts : [key, ...doubts];
}
