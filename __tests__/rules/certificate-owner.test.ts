import { helmRelease } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';
import { certificate } from '../support/secrets';

const installed = (values) => [helmRelease('cert-manager', 'v1.18.2', values), certificate()];
const owning = { enableCertificateOwnerRef: true };

ruleCases('certificate-owner', 'cert-manager', [
  ['turning it on', 'warning advice', installed(owning), { before: installed() }],
  ['turning it off', 'none', installed(), { before: installed(owning) }],
  ['leaving it on', 'none', installed({ ...owning, replicaCount: 2 }), { before: installed(owning) }],
  ['a chart that is new to the repository', 'none', installed(owning), { before: certificate() }],
]);
