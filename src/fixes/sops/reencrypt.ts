import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { cached, groupBy, uniqueBy } from '../../util/collections';
import { type Document, fileOf } from '../../manifests/document';
import { Manifest } from '../../manifests/manifest';
import { isList, isMapping, mappingAt, textAt, type Value, valueAt } from '../../manifests/value';
import { readYaml } from '../../manifests/yaml/read-yaml';
import { Resource } from '../../releases/resource';
import type { Snapshot } from '../../secrets/snapshot';
import { SourceFile } from '../../tree/source-file';
import { convert } from '../../conversions/convert';
import { Declined, type Edit, type FieldEdit } from '../../manifests/edit';
import { EditedValue, occurrencesOf } from '../../conversions/edited-value';
import { ciphertextMark, isEncrypted } from '../../conversions/encrypted';
import type { Migration } from '../migrations';
import { editFile } from '../text/edit-file';
import { spliced } from '../text/splice';
import { SopsCopy } from './program';
import { configEdits, ruleChange, ruleEdits } from './rule';

/** Makes conversions through `sops`. Each file is decrypted once, however often a plan starts over. */
export function reencryptor({ sources }: Snapshot): (migration: Migration) => Migration | string {
  const done = new Map<string, Migration | string>();
  return (migration) =>
    cached(done, migration.key, () => {
      try {
        const edits = [...groupBy(migration.edits, ({ site }) => fileOf(site))].flatMap(([file, own]): Edit[] => {
          if (!isEncrypted(file)) return own;
          const { text, rule } = inPrivate((directory) => reencrypted(directory, file, migration));
          const whole: Edit = { op: 'retype', site: { file, offset: 0 }, from: file.text, to: text };
          return [whole, ...(rule ? configEdits(sources.tree, file, rule) : [])];
        });
        const expected = new Map(
          migration.subjects.flatMap((each) => (each instanceof Resource ? [[each, undefined]] : [])),
        );
        return { ...migration, edits, expected, reencrypts: true };
      } catch (error) {
        if (error instanceof Declined) return `Not fixed, because ${error.message}.`;
        throw error;
      }
    });
}

/** Reads encrypted documents through `sops`. Each file is decrypted once. */
export function decryptor(): (document: Document) => Value {
  const texts = new Map<SourceFile, readonly Document[]>();
  const decrypted = (file: SourceFile) =>
    inPrivate((directory) => readYaml(SourceFile.of(file.path, new SopsCopy(directory, file).decrypt())).documents);
  return ({ file, yaml }) => {
    const index = readYaml(file).documents.findIndex((each) => each.yaml?.offset === yaml?.offset);
    return cached(texts, file, decrypted)[index]?.value ?? null;
  };
}

function inPrivate<T>(work: (directory: string) => T): T {
  const directory = mkdtempSync(join(tmpdir(), 'secrets-preflight-'));
  try {
    return work(directory);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

function edited(text: string, edits: readonly Edit[]): string {
  const [first] = edits;
  if (!first) return text;
  const { splices, declined } = editFile(
    fileOf(first.site),
    edits.map((edit) => ({ edit, owner: '' })),
  );
  for (const reason of declined.values()) throw new Declined(reason);
  return spliced(text, splices);
}

/** The edits for one decrypted document, if it is among those that are converted. */
function conversionOf(document: Document, file: SourceFile, { routes }: Migration): readonly FieldEdit[] {
  const plain = new Manifest(document, mappingAt(document.value));
  const match = [...routes].find(
    ([{ document: written }]) =>
      written.file === file &&
      ['apiVersion', 'kind'].every((field) => valueAt(written.value, field) === plain.value[field]) &&
      textAt(written.value, 'metadata', 'name') === plain.name,
  );
  if (!match) return [];
  const [encrypted, route] = match;
  const { edits, doubts } = convert([encrypted.readAs(plain)], route);
  if (doubts.length) throw new Declined('its encrypted part needs review, which only you can give');
  return edits;
}

/** Works on a copy in a private directory, and gives the new text only after checking it. */
function reencrypted(directory: string, file: SourceFile, migration: Migration) {
  const read = (text: string) => readYaml(SourceFile.of(file.path, text)).documents;
  const copy = new SopsCopy(directory, file);
  const [original, plaintext] = [read(file.text), copy.decrypt()];
  const edits = read(plaintext).map((document) => conversionOf(document, file, migration));
  const allEdits = edits.flat();
  if (!allEdits.length) throw new Declined('it is a patch, which is not converted through `sops`');
  const converted = edited(plaintext, allEdits);

  const renames = allEdits.flatMap((edit) =>
    edit.op === 'move' ? [[String(edit.site.path.at(-1)), String(edit.to.at(-1))] as const] : [],
  );
  const rule = ruleChange(valueAt(original[0]?.value, 'sops'), uniqueBy(renames, String));
  if (rule) copy.text = edited(file.text, ruleEdits(original, rule, rule.widened));
  copy.replaceContent(converted);
  const written = copy.text;
  const text = rule ? edited(written, ruleEdits(read(written), rule, rule.final)) : written;

  requireStillEncrypted(original, edits, read(text));
  if (occurrencesOf(ciphertextMark, text).length < occurrencesOf(ciphertextMark, file.text).length)
    throw new Declined('`sops` would write something in the clear that is encrypted now');
  copy.text = text;
  const valuesOf = (source: string) => read(source).map(({ value }) => value);
  if (!isDeepStrictEqual(valuesOf(copy.decrypt()), valuesOf(converted)))
    throw new Declined('the result would not decrypt to the same values');
  return { text: file.text.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text, rule };
}

/** Each value that was encrypted still is, in its new place, and for the same recipients. */
function requireStillEncrypted(
  before: readonly Document[],
  edits: readonly (readonly FieldEdit[])[],
  after: readonly Document[],
): void {
  const isCiphertext = (value: Value | undefined) => textAt(value)?.startsWith(ciphertextMark);
  const holds = (old: Value, now: Value | undefined): boolean =>
    isList(old) || isMapping(old)
      ? Object.entries(old).every(([step, child]) => holds(child, valueAt(now, isList(old) ? Number(step) : step)))
      : !isCiphertext(old) || Boolean(isCiphertext(now));
  const keysOf = (value: Value | undefined) =>
    JSON.stringify(valueAt(value, 'sops'))
      .match(/"enc":"[^"]*"/g)
      ?.sort();

  before.forEach(({ value }, index) => {
    const moved = new EditedValue(value);
    for (const edit of edits[index] ?? []) if (edit.op === 'move' || edit.op === 'remove') moved.apply(edit);
    const now = after[index]?.value;
    if (!holds(moved.value, now)) throw new Declined('`sops` would write a value in the clear that is encrypted now');
    if (!isDeepStrictEqual(keysOf(value), keysOf(now))) throw new Declined('`sops` would change its recipients');
  });
}
