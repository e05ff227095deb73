import type { HandOver } from '../../conversions/conversion';
import type { Rewrite } from '../../conversions/rewrite';
import { Declined } from '../../manifests/edit';
import { type Mapping, mappingAt, mayGrow, type Path, valueAt } from '../../manifests/value';
import { dataFor, storeForCopies } from '../external-secrets/conversions/copied-values';
import { requireLiteral, toExternalSecrets } from '../external-secrets/conversions/taking-over';
import { annotationNamed } from './binding';

const [oldTemplate, template]: [Path, Path] = [
  ['spec', 'template'],
  ['spec', 'target', 'template'],
];

export const handOver: HandOver = { ...toExternalSecrets, askedAs: 'sealed-secrets', store: storeForCopies, write };

function write(rewrite: Rewrite, store: Mapping): void {
  const { value } = rewrite.resource;
  const spec = mappingAt(value.spec);
  if (spec.data != null) throw new Declined('it is sealed as a whole, so its keys cannot be seen');
  if (mayGrow(value.spec) || mayGrow(spec.template)) throw new Declined('its fields are only known at deploy time');
  const { namespace, name } = mappingAt(rewrite.deployed.document.value, 'metadata');
  const data = dataFor({ namespace, name, values: [spec.encryptedData] }, rewrite);

  rewrite.set(['spec', 'secretStoreRef'], store);
  convertTemplate(spec, rewrite);
  if (data.length) rewrite.set(['spec', 'data'], data);
  if (spec.encryptedData !== undefined) rewrite.remove(['spec', 'encryptedData']);
  if (value.status !== undefined) rewrite.remove(['status']);
  removeOwnAnnotations(value, [], rewrite);
}

function convertTemplate(spec: Mapping, rewrite: Rewrite): void {
  const { metadata, data, immutable } = mappingAt(spec.template);
  if (valueAt(metadata, 'annotations', annotationNamed('patch')) === 'true')
    throw new Declined('it adds to a Secret that something else makes');
  if (Object.keys(mappingAt(data)).some((key) => valueAt(spec.encryptedData, key) !== undefined))
    throw new Declined(
      'a key is in both `encryptedData` and `template.data`, so the Secret may not hold its sealed value',
    );
  requireLiteral(metadata);

  // Without a template, External Secrets would copy the resource's own labels to the Secret.
  if (spec.template !== undefined) rewrite.move(oldTemplate, template);
  if (!metadata) rewrite.set([...template, 'metadata'], {});
  for (const field of Object.keys(mappingAt(metadata)))
    if (field !== 'labels' && field !== 'annotations') rewrite.remove([...template, 'metadata', field]);
  removeOwnAnnotations(mappingAt(spec.template), template, rewrite);
  if (immutable !== undefined) rewrite.move([...template, 'immutable'], ['spec', 'target', 'immutable']);
  if (data) rewrite.set([...template, 'mergePolicy'], 'Merge');
  else if (data === null) rewrite.remove([...template, 'data']);
}

function removeOwnAnnotations(object: Mapping, at: Path, rewrite: Rewrite): void {
  const keys = Object.keys(mappingAt(object, 'metadata', 'annotations'));
  const own = keys.filter((key) => key.startsWith(annotationNamed('')));
  if (own.length && own.length === keys.length) rewrite.remove([...at, 'metadata', 'annotations']);
  else for (const key of own) rewrite.remove([...at, 'metadata', 'annotations', key]);
}
