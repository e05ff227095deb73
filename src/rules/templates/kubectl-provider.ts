import { type Release, parseRelease } from '../../catalog/releases';
import { cached, groupBy } from '../../util/collections';
import type { Sources } from '../../manifests/sources';
import { blocksIn } from '../../manifests/terraform/read-terraform';
import { listAt, mappingAt, textAt } from '../../manifests/value';
import { directoryOf } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';

const provider = /(?:^|\/)alekc\/kubectl$/i;
const byDirectory = new WeakMap<Sources, Map<string, SourceFile[]>>();

/** The exact release of the alekc/kubectl provider that a Terraform file runs with, if its directory says. */
export function kubectlProviderAt(path: string, sources: Sources): Release | undefined {
  const files = cached(byDirectory, sources, () =>
    groupBy(
      sources.filesAt(/\.tf$|\.terraform\.lock\.hcl$/).filter(({ text }) => /alekc/i.test(text)),
      (file) => directoryOf(file.path),
    ),
  );
  const blocks = (files.get(directoryOf(path)) ?? []).flatMap((file) => blocksIn(sources.read(file)));
  const locked = blocks.find(({ type, labels }) => type === 'provider' && provider.test(labels[0] ?? ''))?.value;
  const required = blocks
    .flatMap(({ value }) => listAt(value, 'required_providers'))
    .flatMap((providers) => Object.values(mappingAt(providers)))
    .find((each) => provider.test(textAt(each, 'source') ?? ''));
  return parseRelease(textAt(locked ?? required, 'version')?.replace(/^\s*=/, '') ?? '');
}
