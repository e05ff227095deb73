import { lacks } from '../../../manifests/value';
import type { Rule } from '../../rule';

export const fluxNamespaceMissing: Rule = {
  id: 'flux-namespace-missing',
  summary: 'Flux applies a namespaced secret resource that nothing gives a namespace',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, { definitions }) {
    const { namespace, partial, isInUse, target, value, document, kind } = resource;
    const [applier] = target.route;
    if (namespace || applier?.gitops.tool !== 'flux' || partial || !isInUse || document.form !== 'plain') return;
    if (!lacks(value, 'metadata', 'namespace') || !lacks(applier.spec.value, 'targetNamespace')) return;
    if (!lacks(value, 'metadata', 'annotations', 'config.kubernetes.io/local-config')) return;
    const candidates = definitions.candidatesFor(resource);
    const isNamespaced = kind === 'Secret' || candidates.some(({ definition }) => definition?.namespaced);
    if (!isNamespaced || candidates.some(({ definition }) => definition?.namespaced === false)) return;
    // A Kustomization that another repository applies may get its `targetNamespace` from a patch there.
    const isWhole = applier.spec.at('sourceRef', 'name').text === 'flux-system' || target.route.length > 1;
    // Before `v1beta2`, Flux applied through kubectl, which has a default.
    if (applier.manifest.version === 'v1beta1') return;
    report({
      site: resource.siteOf(['metadata'], 'key'),
      severity: isWhole ? 'error' : 'warning',
      message: `${resource.title} has no namespace, and neither its kustomization nor Flux gives it one. Flux has no default, so it applies nothing of this Kustomization.`,
      cause: 'Flux has no default namespace, so a resource without one stops its whole Kustomization.',
      advice: 'Set `metadata.namespace`, `namespace` in the kustomization, or `targetNamespace` in Flux.',
      related: [{ site: applier.name.site, message: 'This applies it.' }],
    });
  },
};
