// The rules of apimachinery's ValidateObjectMeta. The types of the fields are judged with the schema.
import {
  isMapping,
  lacks,
  listAt,
  type Mapping,
  mappingAt,
  type Path,
  textAt,
  type Value,
  valueAt,
} from '../manifests/value';
import { dnsLabel, dnsSubdomain } from './formats';
import { missing, noValue, type Violation, violation } from './violation';

/** The keys and values of an object's annotations may total this much. */
export const annotationBytes = 256 * 1024;

const namePart = /^[A-Za-z\d](?:[\w.-]{0,61}[A-Za-z\d])?$/;
const nameRule = 'at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end';
const qualifiedRule = `${nameRule}, after an optional lower-case domain and \`/\``;

function isQualifiedName(text: string): boolean {
  const slash = text.indexOf('/');
  return slash < 0
    ? namePart.test(text)
    : dnsSubdomain.test(text.slice(0, slash)) && namePart.test(text.slice(slash + 1));
}

export const annotationsSize = (annotations: Mapping): number =>
  Object.entries(annotations).reduce(
    (sum, [key, value]) => (typeof value === 'string' ? sum + Buffer.byteLength(key) + Buffer.byteLength(value) : sum),
    0,
  );

type Add = (path: Path, problem: string, more?: Partial<Violation>) => void;

function checkLabels(labels: Mapping, add: Add): void {
  for (const key in labels) {
    const value = labels[key];
    if (value === null) continue;
    if (!isQualifiedName(key)) add(['labels', key], `must have a key of ${qualifiedRule}`, { inKey: true });
    else if (typeof value === 'string' && value && !namePart.test(value)) add(['labels', key], `must be ${nameRule}`);
  }
}

function checkAnnotations(annotations: Mapping, add: Add): void {
  let characters = 0;
  for (const key in annotations) {
    const value = annotations[key];
    // kubectl rewrites the annotations to add its own, so one without a value is sent too.
    if (!isQualifiedName(key.toLowerCase()))
      add(['annotations', key], `must have a key of ${qualifiedRule}`, { inKey: true });
    characters += key.length + (typeof value === 'string' ? value.length : 0);
  }
  if (characters * 3 > annotationBytes && annotationsSize(annotations) > annotationBytes) {
    add(['annotations'], `must total at most ${annotationBytes} bytes`);
  }
}

function checkFinalizers(finalizers: readonly Value[], add: Add): void {
  for (const [index, name] of finalizers.entries()) {
    if (typeof name === 'string' && !isQualifiedName(name)) add(['finalizers', index], `must be ${qualifiedRule}`);
  }
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    add(['finalizers'], 'may not have both `orphan` and `foregroundDeletion`');
  }
}

const isBlank = (root: Value | undefined, field: string): boolean => lacks(root, field) || textAt(root, field) === '';

function checkOwners(owners: readonly Value[], partial: boolean, add: Add): void {
  for (const [index, owner] of owners.entries()) {
    if (!isMapping(owner) || partial) continue;
    const blank = ['apiVersion', 'kind', 'name', 'uid'].find((field) => isBlank(owner, field));
    if (blank) add(['ownerReferences', index, blank], noValue, { keyword: 'required' });
    else if (!/^(?:[^/]*\/)?[^/]+$/.test(textAt(owner, 'apiVersion') ?? 'v1')) {
      add(['ownerReferences', index, 'apiVersion'], 'must be a version, after an optional group and `/`');
    } else if (owner.apiVersion === 'v1' && owner.kind === 'Event')
      add(['ownerReferences', index], 'may not be an Event');
  }
  if (owners.filter((owner) => valueAt(owner, 'controller') === true).length > 1) {
    add(['ownerReferences'], 'may have only one item with `controller: true`');
  }
}

function checkCommon(metadata: Value | undefined, partial: boolean, add: Add): void {
  if (!isMapping(metadata)) return;
  if (metadata.labels) checkLabels(mappingAt(metadata, 'labels'), add);
  if (metadata.annotations) checkAnnotations(mappingAt(metadata, 'annotations'), add);
  if (metadata.finalizers) checkFinalizers(listAt(metadata, 'finalizers'), add);
  if (metadata.ownerReferences) checkOwners(listAt(metadata, 'ownerReferences'), partial, add);
}

function adder(found: Violation[], prefix: Path): Add {
  return (path, problem, more) =>
    found.push(violation('invalid-metadata', [...prefix, 'metadata', ...path], problem, more));
}

const atTop: Path = [];

/** Names in a patch only select its target, and those in a Kustomize base may be placeholders, so neither is judged. */
export function checkMetadata(object: Mapping, namespaced: boolean, partial: boolean): Violation[] {
  const found: Violation[] = [];
  const add = adder(found, atTop);
  const { metadata } = object;
  checkCommon(metadata, partial, add);
  if (partial) return found;

  const { name, namespace, generateName } = mappingAt(metadata);
  if (typeof name === 'string' && name) {
    if (!dnsSubdomain.test(name)) add(['name'], `must be ${dnsSubdomain.description}`);
  } else if (name === '' || (lacks(object, 'metadata', 'name') && (isMapping(metadata) || lacks(object, 'metadata')))) {
    const advice = generateName ? '`kubectl apply` does not take `generateName` in its place.' : undefined;
    add(['name'], noValue, { keyword: 'required', advice });
  }
  if (typeof generateName === 'string' && generateName && !dnsSubdomain.test(generateName.replace(/.-$/, 'a'))) {
    add(['generateName'], `must be ${dnsSubdomain.description}`);
  }
  if (namespaced && typeof namespace === 'string' && namespace && !dnsLabel.test(namespace)) {
    add(['namespace'], `must be ${dnsLabel.description}`);
  }

  return found;
}

/** An object inside another, under `x-kubernetes-embedded-resource`. It needs a type but no name. */
export function checkEmbedded(object: Mapping, path: Path, partial: boolean): Violation[] {
  const found = ['apiVersion', 'kind']
    .filter((field) => !partial && isBlank(object, field))
    .map((field) => missing([...path, field]));
  const add = adder(found, path);
  const text = (...field: Path) => textAt(object, ...field) ?? '';
  if (text('apiVersion').split('/').length > 2)
    found.push(violation('invalid-value', [...path, 'apiVersion'], 'may hold only one `/`'));
  if (!/^(?:[a-z](?:[a-z\d-]{0,61}[a-z\d])?)?$/i.test(text('kind'))) {
    found.push(
      violation('invalid-value', [...path, 'kind'], 'must be letters, digits and `-`, and start with a letter'),
    );
  }
  if (/^\.\.?$|[/%]/.test(text('metadata', 'name'))) add(['name'], 'may not be `.` or `..`, nor hold `/` or `%`');
  const namespace = text('metadata', 'namespace');
  if (namespace && !dnsLabel.test(namespace)) add(['namespace'], `must be ${dnsLabel.description}`);
  checkCommon(object.metadata, partial, add);
  return found;
}
