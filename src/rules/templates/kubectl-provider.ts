import { type Release, parseRelease } from '../../catalog/releases';
import { cached, groupBy } from '../../util/collections';
import type { Sources } from '../../manifests/sources';
import type { TerraformBlock } from '../../manifests/terraform/block';
import { blocksIn } from '../../manifests/terraform/read-terraform';
import { listAt, mappingAt, textAt } from '../../manifests/value';
import { directoryOf } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';

const provider = /(?:^|\/)(alekc|gavinbunney)\/kubectl$/i;
const byDirectory = new WeakMap<Sources, Map<string, SourceFile[]>>();

interface KubectlProvider {
  /** `gavinbunney` made it, and `alekc` has a fork with release numbers of its own. */
  readonly owner: string | undefined;
  readonly release: Release | undefined;
}

/** The provider that a resource runs with, as far as its directory says. */
export function kubectlProviderOf({ file: { path } }: TerraformBlock, sources: Sources): KubectlProvider {
  const files = cached(byDirectory, sources, () =>
    groupBy(
      sources.filesAt(/\.tf$|\.terraform\.lock\.hcl$/).filter(({ text }) => /alekc|gavinbunney/i.test(text)),
      (file) => directoryOf(file.path),
    ),
  );
  const blocks = (files.get(directoryOf(path)) ?? []).flatMap((file) => blocksIn(sources.read(file)));
  const locked = blocks.find(({ type, labels }) => type === 'provider' && provider.test(labels[0] ?? ''));
  const required = blocks
    .flatMap(({ value }) => listAt(value, 'required_providers'))
    .flatMap((providers) => Object.values(mappingAt(providers)))
    .find((each) => provider.test(textAt(each, 'source') ?? ''));
  return {
    owner: provider.exec(locked?.labels[0] ?? textAt(required, 'source') ?? '')?.[1]?.toLowerCase(),
    release: parseRelease(textAt(locked?.value ?? required, 'version')?.replace(/^\s*=/, '') ?? ''),
  };
}
