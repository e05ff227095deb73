import type { HandOver } from '../../conversions/conversion';
import type { Rewrite } from '../../conversions/rewrite';
import { Declined } from '../../manifests/edit';
import { listAt, type Mapping, mappingAt, valueAt } from '../../manifests/value';
import { specFor, storeForCopies } from '../external-secrets/conversions/copied-values';
import { toExternalSecrets } from '../external-secrets/conversions/taking-over';
import { templates } from './encryption';

export const handOver: HandOver = {
  ...toExternalSecrets,
  askedAs: 'sops-secrets-operator',
  store: storeForCopies,
  write,
};

/** Each of its templates becomes an ExternalSecret. */
function write(rewrite: Rewrite, store: Mapping): void {
  const { value, document, name: builtName } = rewrite.deployed;
  if (value.spec !== valueAt(document.value, 'spec') || builtName !== valueAt(document.value, 'metadata', 'name'))
    throw new Declined('an overlay patches or renames it, and it becomes several resources');
  const items = listAt(value, ...templates);
  if (!items.length) throw new Declined('it has no `secretTemplates`');
  const { namespace } = mappingAt(document.value, 'metadata');
  items.forEach((item, index) => {
    const [name, type, labels, annotations] = ['name', 'type', 'labels', 'annotations'].map((field) =>
      rewrite.plain([...templates, index, field]),
    );
    const values = ['data', 'stringData', 'binaryData'].map((field) => valueAt(item, field));
    rewrite.replacements.push({
      metadata: { ...mappingAt(rewrite.resource.value.metadata), name: name ?? null },
      spec: specFor({ namespace, name, values, type, labels, annotations }, store, rewrite),
    });
  });
}
