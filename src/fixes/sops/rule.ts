import { RE2JS } from 're2js';
import type { Document } from '../../manifests/document';
import { listAt, textAt, type Value } from '../../manifests/value';
import { readYaml } from '../../manifests/yaml/read-yaml';
import { directoriesAbove } from '../../tree/paths';
import type { SourceFile, Tree } from '../../tree/source-file';
import { Declined, type Edit } from '../../manifests/edit';

/** A change to the rule that says which keys sops encrypts. */
interface RuleChange {
  readonly field: 'encrypted_suffix' | 'encrypted_regex';
  readonly old: string;
  /** Covers the old keys and the new. Under a rule that misses the new ones, sops writes their values in the clear. */
  readonly widened: string;
  readonly final: string;
}

function finds(pattern: string, text: string): boolean {
  try {
    return RE2JS.compile(pattern).matcher(text).find();
  } catch {
    throw new Declined('a pattern in its SOPS settings is not valid');
  }
}

/** `metadata` is the file's `sops` block. Undefined when its rule covers the renamed keys as it is. */
export function ruleChange(
  metadata: Value | undefined,
  renames: readonly (readonly [string, string])[],
): RuleChange | undefined {
  const [suffix, regex] = [textAt(metadata, 'encrypted_suffix'), textAt(metadata, 'encrypted_regex')];
  const covers = (key: string) => (suffix ? key.endsWith(suffix) : Boolean(regex && finds(regex, key)));
  const lost = renames.filter(([from, to]) => covers(from) && !covers(to)).map(([, to]) => to);
  const [key] = lost;
  if (key === undefined) return undefined;
  if (suffix) {
    let widened = suffix;
    while (!key.endsWith(widened)) widened = widened.slice(1);
    if (!widened) throw new Declined('its `encrypted_suffix` cannot be made to cover the renamed keys');
    return { field: 'encrypted_suffix', old: suffix, widened, final: key.slice(-widened.length - 1) };
  }
  const old = regex ?? '';
  const names = /^\^(?:(\w+)|\(([\w|]+)\))\$$/.exec(old);
  const widened = names ? `^(${[names[1] ?? names[2], ...lost].join('|')})$` : `${old}|^(${lost.join('|')})$`;
  return { field: 'encrypted_regex', old, widened, final: widened };
}

/** Sets the rule in each of these documents, under its `sops` key. */
export const ruleEdits = (documents: readonly Document[], { field }: RuleChange, value: string): Edit[] =>
  documents.map((document) => ({ op: 'set', site: { document, path: ['sops', field] }, value }));

/** The same change in the creation rules of the nearest `.sops.yaml`, or a new file like this one would stay plain. */
export function configEdits(tree: Tree, { path }: SourceFile, { field, old, final }: RuleChange): Edit[] {
  for (const directory of directoriesAbove(path)) {
    const prefix = directory === '.' ? '' : `${directory}/`;
    const config = tree.get(`${prefix}.sops.yaml`);
    if (!config?.exists) continue;
    return readYaml(config).documents.flatMap((document) =>
      listAt(document.value, 'creation_rules').flatMap((rule, index): Edit[] =>
        textAt(rule, field) === old && finds(textAt(rule, 'path_regex') ?? '', path.slice(prefix.length))
          ? [{ op: 'set', site: { document, path: ['creation_rules', index, field] }, value: final }]
          : [],
      ),
    );
  }
  return [];
}
