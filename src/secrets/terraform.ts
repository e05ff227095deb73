import { Manifest } from '../manifests/manifest';
import type { Sources } from '../manifests/sources';
import { isMapping, mappingAt, type Path, Unknown, valueAt } from '../manifests/value';
import { blocksIn, isTerraform } from '../manifests/terraform/read-terraform';

/** The Kubernetes provider's resources for Secrets, as objects whose kind is the resource's type. */
export function terraformSecretsIn(sources: Sources): Manifest[] {
  const files = sources.scanned.filter((file) => isTerraform(file.path) && file.text.includes('"kubernetes_secret'));
  return files
    .flatMap((file) => blocksIn(sources.read(file)))
    .flatMap((block) => {
      const [kind = ''] = block.labels;
      if (block.type !== 'resource' || !kind.startsWith('kubernetes_secret') || !isMapping(block.value)) return [];
      const written = mappingAt(block.value, 'metadata', 0);
      const metadata = { name: new Unknown('terraform', ''), namespace: 'default', ...written };
      // With `ignore_changes`, something else is usually meant to write the data.
      const isShared = valueAt(block.value, 'lifecycle', 0, 'ignore_changes') !== undefined;
      const value = { ...block.value, apiVersion: 'terraform/v1', kind, metadata, isShared };
      const inBlock = (path: Path) => (path[0] === 'metadata' ? path.toSpliced(1, 0, 0) : path);
      return new Manifest(
        {
          file: block.file,
          form: 'terraform',
          value,
          conditional: 'count' in block.value || 'for_each' in block.value,
          offsetOf: (path, part) => block.offsetOf(inBlock(path), part),
        },
        value,
      );
    });
}
