import type { SourceFile } from '../../tree/source-file';
import { type Document, joined, type Reading, unread, withValue } from '../document';
import { embeddedIn } from '../embedded';
import { withValueAt } from '../rewrite';
import { isList, isMapping, isOpen, listAt, openIf, Unknown, type Value } from '../value';
import { TerraformBlock } from './block';
import type { HclParser } from './syntax';

interface TerraformReading extends Reading {
  readonly blocks: readonly TerraformBlock[];
}

/** A Terraform resource that applies a manifest. */
export interface Holder {
  readonly block: TerraformBlock;
  /** The documents after the first `---`, which the provider does not apply. */
  readonly ignored: readonly Document[];
}

const holders = new WeakMap<Document, Holder>();

export const holderOf = (document: Document): Holder | undefined => holders.get(document);

/** The blocks of a file, given `sources.read(file)`. None, unless some file of the tree passes `needsHcl`. */
export const blocksIn = (reading: Reading | TerraformReading): readonly TerraformBlock[] =>
  'blocks' in reading ? reading.blocks : [];

export const isTerraform = (path: string): boolean =>
  path.endsWith('.tf') || path.endsWith('.tofu') || path.endsWith('.tfvars') || path.endsWith('.terraform.lock.hcl');

/** Whether a Terraform file has to do with Kubernetes. Without one, the parser is not loaded. */
export const needsHcl = ({ text }: SourceFile): boolean =>
  /helm_release|kubectl_manifest|kubernetes_(?:manifest|secret)|chart_version/.test(text);

export function readTerraform(file: SourceFile, parse: HclParser): TerraformReading {
  const syntax = parse(file.text);
  const blocks = syntax.blocks.map((block) => new TerraformBlock(file, block));
  const readings = blocks.filter(({ type }) => type === 'resource').map(readResource);
  if (syntax.errorAt !== undefined) {
    readings.push(unread(`the part from line ${file.positionOf(syntax.errorAt).line} is not valid HCL`));
  }
  return { ...joined(readings), blocks };
}

const manifestAttributes = new Map([
  ['kubectl_manifest', 'yaml_body'],
  ['kubernetes_manifest', 'manifest'],
]);

function readResource(block: TerraformBlock): Reading {
  if (block.labels[0] === 'helm_release') return { ...unread(), documents: embeddedInValues(block) };
  const attribute = manifestAttributeOf(block);
  // A manifest in a file of its own is read with that file.
  return attribute && !block.loadAt(attribute) ? appliedBy(block, block.read(attribute)) : unread();
}

export const manifestAttributeOf = ({ type, labels }: TerraformBlock): string | undefined =>
  type === 'resource' ? manifestAttributes.get(labels[0] ?? '') : undefined;

/** What a resource makes of the text of its manifest. */
export function appliedBy(block: TerraformBlock, reading: Reading): Reading {
  const attribute = manifestAttributeOf(block);
  if (!attribute || !isMapping(block.value)) return unread();
  const [first, ...ignored] = reading.documents;
  if (!first) {
    const isComputed = block.value[attribute] instanceof Unknown && !reading.notChecked.length && !reading.flaws.length;
    return isComputed ? unread(`Terraform computes the manifest of ${block.labels.join('.')}`) : reading;
  }
  const written = attribute === 'manifest' ? converted(first.value) : first.value;
  const namespace = block.value.override_namespace;
  const document = {
    ...withValue(
      first,
      namespace && isMapping(written) ? withValueAt(written, ['metadata', 'namespace'], namespace) : written,
    ),
    conditional: 'count' in block.value || 'for_each' in block.value,
  };
  holders.set(document, { block, ignored });
  return { documents: [document], flaws: reading.flaws, notChecked: reading.notChecked };
}

const embeddedInValues = (block: TerraformBlock): Document[] =>
  listAt(block.value, 'values').flatMap((_, index) => block.read('values', index).documents.flatMap(embeddedIn));

const mapsOfStrings = new Set(['labels', 'annotations', 'data', 'stringData']);

/** `kubernetes_manifest` converts between strings, numbers and booleans as the schema asks, and leaves out nulls. */
function converted(value: Value, parents: readonly string[] = []): Value {
  if (isList(value)) return value.map((item) => converted(item));
  if (isMapping(value)) {
    const entries = Object.entries(value)
      .filter(([, child]) => child !== null)
      .map(([key, child]) => [key, converted(child, [key, ...parents])] as const);
    return openIf(isOpen(value), Object.fromEntries(entries));
  }
  if (value === null || value instanceof Unknown) return value;
  if (mapsOfStrings.has(parents[1] ?? '')) return String(value);
  const isConvertible = typeof value === 'string' ? /^(?:\d+|true|false)$/.test(value) : typeof value === 'number';
  return isConvertible ? new Unknown('terraform', String(value)) : value;
}
