import { cached } from '../../util/collections';
import type { Reading } from '../../manifests/document';
import { documentStart, holdingOnly, typeNamesIn } from '../../manifests/type-names';
import { readYaml } from '../../manifests/yaml/read-yaml';
import { crdKind } from '../../schema/crd';
import { perFile, type SourceFile } from '../../tree/source-file';

/** Below this length a file costs too little to be worth keeping from the ordinary readers. */
const bundleLength = 8192;

const templateAction = /\{\{-|: *\{\{|^\{\{/m;

const holdsOnlyCrds = holdingOnly(crdKind);

/** A large file of nothing but CRDs. It names secret kinds, yet is parsed only as far as some resource needs it. */
export const isCrdBundle = (file: SourceFile): boolean => file.text.length > bundleLength && holdsOnlyCrds(file);

/** Whether a file that holds CRDs may hold this one. Nothing is parsed. */
export const mayDefine = (file: SourceFile, group: string, kind: string): boolean =>
  typeNamesIn(file).includes(kind) && namesGroup(file.text, group) && file.text.includes('plural');

const namesGroup = (text: string, group: string): boolean =>
  new RegExp(`group["']?\\s*[:=]\\s*["']?${group.replaceAll('.', '\\.')}(?![\\w.])`).test(text);

/** Reasons for `notChecked`. */
export const whyUnread = ({ flaws, notChecked }: Reading): readonly string[] =>
  flaws.some(({ rule }) => rule === 'invalid-yaml') ? ['it is not valid YAML, so its CRD was not used'] : notChecked;

const readingsOf = perFile<Map<string, Reading>>(() => new Map());

/** The documents of a file that may define a kind. Of a plain bundle, only those are parsed. */
export function readCrds(file: SourceFile, kind: string, readWhole: (file: SourceFile) => Reading): Reading {
  if (!isCrdBundle(file) || templateAction.test(file.text)) return readWhole(file);
  return cached(readingsOf(file), kind, () => {
    const namesKind = new RegExp(`kind["']?: *["']?${kind}\\b`);
    const parts: Reading[] = [];
    let offset = 0;
    for (const part of file.text.split(documentStart)) {
      if (namesKind.test(part)) parts.push(readYaml(file, part, offset));
      offset += part.length;
    }
    return {
      documents: parts.flatMap(({ documents }) => documents),
      flaws: parts.flatMap(({ flaws }) => flaws),
      notChecked: [],
    };
  });
}
