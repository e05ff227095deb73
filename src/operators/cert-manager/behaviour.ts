import type { Behaviour, Conduct } from '../../secrets/behaviour';
import { commonSecretFields, isSwitchedOn, selectorsAt } from '../../secrets/parts';
import { listAt, mappingAt, type Path, textAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';

const unowned: Conduct = { existing: 'merges', recreates: true };
const owned: Conduct = { ...unowned, owned: true, deletedWithResource: true };
const keystorePassword: Path = ['spec', 'keystores', '*', 'password'];
const asksForCertificate = /^(?:cert-manager\.io\/(?:cluster-)?issuer|kubernetes\.io\/tls-acme)$/;

export const ownsSecret = (certificate: Resource): boolean =>
  isSwitchedOn(certificate.installation, '--enable-certificate-owner-ref');

export const behaviour: Behaviour = {
  secretFields: { Certificate: [keystorePassword, ...commonSecretFields] },
  clearFields: { Certificate: [{ pattern: keystorePassword }] },
  writes: {
    Certificate: [
      {
        name: ['spec', 'secretName'],
        defaultType: 'kubernetes.io/tls',
        metadata: ['spec', 'secretTemplate'],
        // The issuer decides whether there is a `ca.crt`.
        keys: () => ({ names: ['tls.crt', 'tls.key'], complete: false }),
        conduct: (_, certificate) => (ownsSecret(certificate) ? owned : unowned),
      },
    ],
  },
  references: (certificate) => selectorsAt(certificate, ['spec', 'keystores', '*', 'passwordSecretRef']),
  impliedSecrets({ value }) {
    if (!Object.keys(mappingAt(value, 'metadata', 'annotations')).some((key) => asksForCertificate.test(key)))
      return [];
    const ofIngress = listAt(value, 'spec', 'tls').flatMap((entry) => textAt(entry, 'secretName') ?? []);
    const ofGateway = listAt(value, 'spec', 'listeners')
      .flatMap((listener) => listAt(listener, 'tls', 'certificateRefs'))
      .flatMap((reference) => textAt(reference, 'name') ?? []);
    return [...ofIngress, ...ofGateway];
  },
};
