import { deliveryCases, underArgo, underFlux } from '../support/delivery';
import { externalSecret, manifest } from '../support/manifests';

const metadata = { namespace: undefined };
const db = { 'shop/db.yaml': externalSecret({ metadata }) };
const issuer = manifest('cert-manager.io/v1', 'ClusterIssuer', { metadata, spec: { selfSigned: {} } });

const early = JSON.parse(JSON.stringify(underFlux()).replaceAll('kustomize.toolkit.fluxcd.io/v1', '$&beta1'));

deliveryCases('flux-namespace-missing', [
  ['no namespace', 'error db.yaml', { ...underFlux(), ...db }],
  ['an early Flux', 'none', { ...early, ...db }],
  ['from Flux', 'none', { ...underFlux({ targetNamespace: 'shop' }), ...db }],
  ['from a variable', 'none', { ...underFlux({ targetNamespace: '${NAMESPACE}' }), ...db }],
  [
    'from the kustomization',
    'none',
    { ...underFlux(), ...db, 'shop/kustomization.yaml': { namespace: 'shop', resources: ['db.yaml'] } },
  ],
  ['a cluster-scoped kind', 'none', { ...underFlux(), 'shop/issuer.yaml': issuer }],
  ['Argo CD', 'none', { ...underArgo(), ...db }],
]);
