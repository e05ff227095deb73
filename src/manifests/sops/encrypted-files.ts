import { perFile, type SourceFile } from '../../tree/source-file';
import { unique } from '../../util/collections';
import type { Document } from '../document';
import { generatorFilesOf } from '../kustomize/generator-inputs';
import type { Overlays } from '../kustomize/overlays';
import { withValueAt } from '../rewrite';
import type { Sources } from '../sources';
import { textAt, type Value } from '../value';
import { readYaml } from '../yaml/read-yaml';

/** Whether sops wrote the file, in any of its formats. */
export const isSopsFile = perFile(
  ({ text }) =>
    text.includes('ENC[AES256_GCM,') && /^[ \t]*"?(?:sops_)?mac"?[ \t]*[:=][ \t]*["']?ENC\[|"mac":"ENC\[/m.test(text),
);

/** The encrypted files among those that are scanned, or that a `secretGenerator` reads. */
export function sopsFilesIn(sources: Sources, overlays: Overlays): SourceFile[] {
  const generated = [...overlays.kustomizations.values()]
    .flatMap((kustomization) => generatorFilesOf(kustomization, 'secretGenerator'))
    .flatMap(({ path }) => sources.file(path) ?? []);
  return unique([...sources.scanned.filter(isSopsFile), ...generated.filter(isSopsFile)]);
}

/** The documents of a file as sops reads them, with their ciphertext and their `sops` block. */
export const encryptedIn = perFile<readonly Document[]>((file) => {
  if (!isSopsFile(file)) return [];
  const documents = /^sops_mac=/m.test(file.text) ? [readDotenv(file)] : readYaml(file).documents;
  return documents.filter(({ value }) => textAt(value, 'sops', 'mac'));
});

/** In a dotenv file the `sops` block is flattened into names such as `sops_age__list_0__map_recipient`. */
function readDotenv(file: SourceFile): Document {
  const offsets = new Map<string | number | undefined, number>();
  const values: [string, Value][] = [];
  let sops: Value = {};
  for (const { 1: name = '', 2: text = '', index } of file.text.matchAll(/^([^#=\r\n]+)=(.*)/gm)) {
    const isMetadata = name.startsWith('sops_');
    if (isMetadata) sops = withValueAt(sops, name.slice('sops_'.length).split(/__(?:list|map)_/, 8), text);
    else values.push([name, text]);
    offsets.set(isMetadata ? 'sops' : name, index);
  }
  const value = { ...Object.fromEntries(values), sops };
  return { file, form: 'plain', value, offsetOf: ([name]) => offsets.get(name) ?? 0 };
}
