import { cached } from '../../util/collections';
import type { Document } from '../document';
import { isOpen, listAt, type Mapping, mappingAt, openIf, type Path, textAt, Unknown, type Value } from '../value';
import { changed, copiedFrom, type Item, itemOf } from './item';
import type { Kustomization } from './kustomization';

interface GeneratorEntry {
  readonly key: string;
  readonly value: Value;
  readonly from: Path;
}

/** Files are not read: their keys are known and their values are not. */
function entriesOf(generator: Value): GeneratorEntry[] {
  return ['literals', 'files'].flatMap((field) =>
    listAt(generator, field).flatMap((written, index) => {
      const text = written instanceof Unknown ? written.text : (textAt(written) ?? '');
      const [, key, rest] = /^([\w.-]+)=(.*)$/s.exec(text) ?? [];
      const literal = field === 'literals' && typeof written === 'string' && rest?.replace(/^(["'])(.*)\1$/s, '$2');
      const name = key ?? (field === 'files' ? /[\w.-]+$/.exec(text)?.[0] : undefined);
      const value =
        typeof literal === 'string' ? Buffer.from(literal).toString('base64') : new Unknown('kustomize', text);
      return name ? { key: name, value, from: [field, index] } : [];
    }),
  );
}

function secretFrom({ fields, siteOf }: Kustomization, index: number): Document {
  const generator = mappingAt(fields, 'secretGenerator', index);
  const options = { ...mappingAt(fields, 'generatorOptions'), ...mappingAt(generator, 'options') };
  const entries = entriesOf(generator);
  const data = Object.fromEntries(entries.map(({ key, value }) => [key, value]));
  const isWhole =
    !generator.envs &&
    !generator.env &&
    entries.length === listAt(generator, 'literals').length + listAt(generator, 'files').length;
  const pick = (from: Mapping, ...keys: string[]) =>
    Object.fromEntries(Object.entries(from).filter(([key]) => keys.includes(key)));
  const { document, path: prefix } = siteOf(['secretGenerator', index]);
  const inGenerator = ([field, key]: Path): Path =>
    field === 'data'
      ? (entries.find((entry) => entry.key === key)?.from ?? [])
      : [(field === 'metadata' ? key : field) ?? 'name'];
  return {
    file: document.file,
    form: 'plain',
    // With a hash in its name, the Secret is not certainly the one that its plain name suggests.
    conditional: options.disableNameSuffixHash !== true,
    value: {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { ...pick(generator, 'name', 'namespace'), ...pick(options, 'labels', 'annotations') },
      type: generator.type ?? 'Opaque',
      data: openIf(!isWhole, data),
    },
    offsetOf: (path) => document.offsetOf([...prefix, ...inGenerator(path)], 'value'),
  };
}

const generated = new WeakMap<Kustomization, Document[]>();

/** Adds the Secrets of `secretGenerator`, or lays them over those of the same name. */
export function generateSecrets(
  items: readonly Item[],
  kustomization: Kustomization,
  isWanted: boolean,
): readonly Item[] {
  const generators = listAt(kustomization.fields, 'secretGenerator');
  if (!generators.length) return items;
  const documents = cached(generated, kustomization, () =>
    generators.map((_, index) => secretFrom(kustomization, index)),
  );
  return documents.reduce<readonly Item[]>((current, document, index) => {
    const secret = itemOf(document, mappingAt(document.value));
    const behavior = textAt(generators[index], 'behavior');
    if (behavior !== 'merge' && behavior !== 'replace') return isWanted ? [...current, secret] : current;

    const [added, { name }] = [mappingAt(secret.value, 'data'), secret];
    const origins = Object.keys(added).map((key) => copiedFrom(['data', key], { document, path: ['data', key] }));
    return current.map((item) => {
      if (item.value.kind !== 'Secret' || ![...item.formerNames, item].some((had) => had.name === name)) return item;
      const kept = behavior === 'merge' ? mappingAt(item.value, 'data') : {};
      const data = { ...kept, ...added };
      return changed(item, { ...item.value, data: openIf(isOpen(kept) || isOpen(added), data) }, origins);
    });
  }, items);
}
