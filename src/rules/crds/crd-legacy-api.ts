import { customKindsOf } from '../../catalog/custom-kinds';
import { sideFolderOf } from '../../deploy/environments/side-folders';
import { typeNamesIn } from '../../manifests/type-names';
import { isLegacyCrd, legacyCrdVersion } from '../../schema/crd';
import type { SourceFile } from '../../tree/source-file';
import type { Rule } from '../rule';

export const crdLegacyApi: Rule = {
  id: 'crd-legacy-api',
  summary: 'The CRD of a secret kind is `apiextensions.k8s.io/v1beta1`, which Kubernetes 1.22 removed',
  severity: 'error',
  effect: 'refused',
  tree({ definitions: { index }, settings }, report) {
    const legacy = new Set(
      index.files.filter((file) => typeNamesIn(file).includes(legacyCrdVersion) && !sideFolderOf(file.path)),
    );
    if (!legacy.size) return;
    for (const { group, kind } of settings.operators.flatMap(customKindsOf)) {
      const files = index.filesFor(group, kind);
      const crds = files.filter((file) => legacy.has(file)).flatMap((file) => index.crdsIn(file, group, kind));
      const current = (file: SourceFile) =>
        index.crdsIn(file, group, kind).some((crd) => !isLegacyCrd(crd.manifest.value));
      for (const { manifest, title } of crds.filter((crd) => isLegacyCrd(crd.manifest.value))) {
        // Charts and operators keep the old form beside the current one, for old clusters.
        const isFallback = files.some(current);
        if (isFallback && manifest.document.conditional) continue;
        report({
          site: manifest.siteOf(['apiVersion']),
          key: title,
          severity: isFallback ? 'warning' : 'error',
          message: `${title} is \`${legacyCrdVersion}\`. Kubernetes 1.22 and later refuse it, and without it no ${kind} can be applied.`,
          advice: 'Use an `apiextensions.k8s.io/v1` CRD, which needs a schema for each version.',
        });
      }
    }
  },
};
