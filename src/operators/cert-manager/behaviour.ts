import type { Behaviour, Conduct, Output } from '../../secrets/behaviour';
import { besideDefaults, type Keys, keysFrom } from '../../secrets/keys';
import { commonSecretFields, isSwitchedOn, selectorsAt } from '../../secrets/parts';
import { mappingAt, type Path, textAt, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { annotatedOutput } from './annotated';
import { clusterIssuerKinds, issuerOf } from './issuers';

const unowned: Conduct = { existing: 'merges', recreates: true };
const owned: Conduct = { ...unowned, owned: true, deletedWithResource: true };
const keystorePassword: Path = ['spec', 'keystores', '*', 'password'];

export const ownsSecret = ({ installation }: Resource): boolean =>
  isSwitchedOn(installation, '--enable-certificate-owner-ref') ||
  installation.pins.some(({ values }) => valueAt(values, 'config', 'enableCertificateOwnerRef') === true);

const issued: Omit<Output, 'name'> = {
  defaultType: 'kubernetes.io/tls',
  keys: () => ({ names: ['tls.crt', 'tls.key'], complete: false }),
  conduct: (_, certificate) => (ownsSecret(certificate) ? owned : unowned),
};

/** The fields that cert-manager compares with the certificate that it has, to tell whether to ask for another. */
const requested = `commonName literalSubject subject dnsNames ipAddresses uris emailAddresses otherNames isCA usages
  duration`.split(/\s+/);

/** The issuer decides whether there is a `ca.crt`. */
function keys(certificate: Value): Keys {
  const [spec, path] = [mappingAt(certificate, 'spec'), ['spec', 'issuerRef']];
  const detail = besideDefaults(
    {
      ...Object.fromEntries(requested.map((field) => [field, spec[field]])),
      algorithm: valueAt(spec, 'privateKey', 'algorithm') ?? spec.keyAlgorithm,
      size: valueAt(spec, 'privateKey', 'size') ?? spec.keySize,
      group: valueAt(spec, 'issuerRef', 'group'),
    },
    { isCA: false, algorithm: 'RSA', size: 2048, group: 'cert-manager.io' },
  );
  const through = { kind: textAt(spec, 'issuerRef', 'kind') || 'Issuer', name: valueAt(spec, 'issuerRef', 'name') };
  const from = [{ type: 'issuer', path, through, detail } as const];
  return keysFrom(
    ['tls.crt', 'tls.key'].map((name) => ({ name, from })),
    false,
  );
}

export const behaviour: Behaviour = {
  secretFields: { Certificate: [keystorePassword, ...commonSecretFields] },
  clearFields: { Certificate: [{ pattern: keystorePassword }] },
  writes: {
    Certificate: [{ ...issued, name: ['spec', 'secretName'], metadata: ['spec', 'secretTemplate'], keys }],
    Ingress: [{ ...issued, ...annotatedOutput(['spec', 'tls', '*'], 'secretName') }],
    Gateway: [{ ...issued, ...annotatedOutput(['spec', 'listeners', '*', 'tls', 'certificateRefs', '*'], 'name') }],
  },
  clusterScoped: clusterIssuerKinds,
  references: (certificate) => [
    ...selectorsAt(certificate, ['spec', 'keystores', '*', 'passwordSecretRef']),
    ...issuerOf(certificate),
  ],
};
