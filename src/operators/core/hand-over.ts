import type { HandOver } from '../../conversions/conversion';
import { isEncrypted } from '../../conversions/encrypted';
import type { Rewrite } from '../../conversions/rewrite';
import { Declined } from '../../manifests/edit';
import { type Mapping, mappingAt, textAt } from '../../manifests/value';
import { directoryOf, isWithin, nameOf } from '../../tree/paths';
import { specFor, storeForCopies } from '../external-secrets/conversions/copied-values';
import { toExternalSecrets } from '../external-secrets/conversions/taking-over';

/** For a Secret that SOPS has encrypted, and that Flux or the like decrypts as it applies it. */
export const handOver: HandOver = {
  ...toExternalSecrets,
  askedAs: 'sops',
  concerns: ({ document }) => isEncrypted(document.file),
  store(rewrite) {
    requireListedAsItIs(rewrite);
    return storeForCopies(rewrite);
  },
  write,
};

function requireListedAsItIs({ deployed, destination }: Rewrite): void {
  const { name, file, document } = deployed;
  if (name !== textAt(document.value, 'metadata', 'name'))
    throw new Declined('Kustomize renames it along with the references to it, which it only does for a Secret');
  const generator = destination.snapshot.sources
    .filesNaming((kind) => kind === 'ksops')
    .find(({ path, text }) => isWithin(file, directoryOf(path)) && text.includes(nameOf(file)));
  if (generator)
    throw new Declined(`${generator.path} decrypts it: list it under \`resources\` in the same edit, by hand`);
}

function write(rewrite: Rewrite, store: Mapping): void {
  const { data, stringData, immutable, metadata } = rewrite.resource.value;
  const { labels, annotations } = mappingAt(metadata);
  const { namespace, name } = mappingAt(rewrite.deployed.document.value, 'metadata');
  const type = rewrite.plain(['type']);
  const secret = { namespace, name, values: [data, stringData], type, labels, annotations, immutable };
  // A tool that copies Secrets by annotation looks at no other kind, so the annotations can stay in both places.
  rewrite.replacements.push({ metadata: metadata ?? {}, spec: specFor(secret, store, rewrite) });
}
