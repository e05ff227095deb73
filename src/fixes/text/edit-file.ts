import { groupBy, unique } from '../../util/collections';
import { type Document, offsetOf } from '../../manifests/document';
import { isList, isMapping, Unknown, type Value, valueAt } from '../../manifests/value';
import type { SourceFile } from '../../tree/source-file';
import { Declined, type Edit, type FieldEdit, isFieldEdit } from '../../manifests/edit';
import { editYaml, type OwnedEdit } from './edit-yaml';
import { yamlOf } from './spelling';
import { inOrder, type OwnedSplice, type Splice } from './splice';

interface FileEdit {
  /** Of no use unless every fix went through. */
  readonly splices: readonly OwnedSplice[];
  /** By key, the fixes that cannot be made, with the reason. */
  readonly declined: ReadonlyMap<string, string>;
  /** The fixes that collide with others. */
  readonly waiting: readonly string[];
}

/** Turns the edits of any number of fixes into splices of one file. */
export function editFile(file: SourceFile, edits: readonly OwnedEdit<Edit>[]): FileEdit {
  const lineEnding = /\r?\n/.exec(file.text)?.[0] ?? '\n';
  const declined = new Map<string, string>();
  const waiting: string[] = [];

  /** When a group fails, halving it finds the fixes that are to blame. */
  const attempt = (group: readonly OwnedEdit<Edit>[]): OwnedSplice[] => {
    try {
      return splicesOf(file, group, lineEnding);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      const owners = unique(group.map(({ owner }) => owner));
      const firstHalf = new Set(owners.slice(0, owners.length >> 1));
      const setbacks = declined.size + waiting.length;
      if (!firstHalf.size) for (const owner of owners) declined.set(owner, error.message);
      else for (const half of groupBy(group, ({ owner }) => firstHalf.has(owner)).values()) attempt(half);
      if (declined.size + waiting.length === setbacks)
        for (const owner of owners.slice(firstHalf.size)) waiting.push(owner);
      return [];
    }
  };

  const { ordered, overlapping } = inOrder(bySource(edits).flatMap(attempt));
  for (const { start, owners } of overlapping) {
    const rivals = ordered.findLast((splice) => splice.start <= start)?.owners;
    for (const owner of owners)
      if (rivals?.includes(owner))
        declined.set(owner, 'the branches of its template need different edits in one place');
      else waiting.push(owner);
  }
  return { splices: ordered, declined, waiting };
}

/** The items of a List share one text. The branches of a template share a place, but each has its own masks. */
function bySource(edits: readonly OwnedEdit<Edit>[]): OwnedEdit<Edit>[][] {
  const sourceOf = ({ edit }: OwnedEdit<Edit>) => (isFieldEdit(edit) ? edit.site.document.yaml : undefined);
  return [...groupBy(edits, (each) => sourceOf(each)?.offset ?? each).values()].flatMap((atOnePlace) => [
    ...groupBy(atOnePlace, (each) => sourceOf(each)?.text).values(),
  ]);
}

function splicesOf(file: SourceFile, group: readonly OwnedEdit<Edit>[], lineEnding: string): OwnedSplice[] {
  for (const { edit } of group) {
    if (edit.op === 'set' || edit.op === 'prepend') requireWritable(edit.value, edit.site.document);
  }
  const direct = group.flatMap(({ edit, owner }) => {
    const splice = directSplice(file, edit, lineEnding);
    return splice ? { ...splice, owners: [owner] } : [];
  });
  const fieldEdits = group.filter((each): each is OwnedEdit => isFieldEdit(each.edit));
  const source = fieldEdits[0]?.edit.site.document.yaml;
  const hasAliases = source && /[\s[{,]\*[^\s*]/.test(source.text);
  if (direct.length === group.length && !hasAliases) return direct;
  if (!source)
    throw new Declined('it is not written as YAML or JSON lines of its own, so only a version can be changed');
  return editYaml(file.text, source, fieldEdits, lineEnding);
}

const templateOpenings: Partial<Record<Document['form'], RegExp>> = { helm: /\{\{/, terraform: /[$%]\{/ };

function requireWritable(value: Value, document: Document): void {
  if (value instanceof Unknown) throw new Declined('a value that it needs is only known at deploy time');
  if (isList(value) || isMapping(value)) for (const each of Object.values(value)) requireWritable(each, document);
  if (typeof value === 'string' && templateOpenings[document.form]?.test(value))
    throw new Declined('the new text would be read as a template');
}

/** The splice for an edit that needs no syntax tree. */
function directSplice(file: SourceFile, edit: Edit, lineEnding: string): Splice | undefined {
  if (isFieldEdit(edit)) return swappedName(file, edit);
  if (edit.op === 'retype') return { start: edit.site.offset, end: edit.site.offset + edit.from.length, text: edit.to };
  const { yaml, form } = edit.site.document;
  if (!yaml || yaml.prefix.length || (form !== 'plain' && form !== 'helm') || /^\s*[[{]/.test(yaml.text))
    throw new Declined('a further document cannot be added where it stands');
  // In a template it goes after the conditions that the document is under.
  const firstKey = form === 'helm' ? Math.max(yaml.text.search(/^\w/m), 0) : 0;
  const isAtMarker = !firstKey && yaml.text.startsWith('---');
  const lines = isAtMarker ? ['---', yamlOf(edit.value), ''] : [yamlOf(edit.value), '---', ''];
  const at = yaml.offset + firstKey;
  return { start: at, end: at, text: lines.join('\n').replaceAll('\n', lineEnding) };
}

/** A version, or a name with a slash. It reads the same with any quotes or none, in YAML, JSON and HCL. */
const isVersionLike = (value: Value | undefined): value is string =>
  typeof value === 'string' && /^(?:v\d\w*|[a-z][\w.-]*\/[\w./-]+)$/.test(value);

/** Nearly every edit of a conversion is one of these, so they do without the slow parser. */
function swappedName(file: SourceFile, edit: FieldEdit): Splice | undefined {
  const { document, path } = edit.site;
  const old = valueAt(document.value, ...path);
  if (edit.op !== 'set' || !isVersionLike(edit.value) || !isVersionLike(old)) return undefined;
  const near = offsetOf({ document, path });
  const start = file.text.indexOf(old, near);
  // YAML inside a quoted string has no positions of its own, only that of the string.
  const isThere = start >= 0 && (start <= near + 1 || !document.yaml);
  return isThere ? { start, end: start + old.length, text: edit.value } : undefined;
}
