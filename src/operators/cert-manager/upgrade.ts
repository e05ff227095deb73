import type { UpgradeNotes } from '../../guide/notes';
import { lacks, type Path, textAt, valueAt } from '../../manifests/value';
import type { Move, ReleaseNote } from '../../rules/upgrades/notes';

const rotationPolicy: Path = ['spec', 'privateKey', 'rotationPolicy'];

const optsOut = ({ pins }: Move): boolean =>
  pins.some(({ flags, values }) =>
    JSON.stringify([flags, values]).match(/DefaultPrivateKeyRotationPolicyAlways(?:=|":)false/),
  );

const rotation = {
  advice: 'Set `privateKey.rotationPolicy` to `Never` if anything pins the key, or to `Always` to accept it.',
  affects: ({ value, partial }) => (!partial && lacks(value, ...rotationPolicy) ? ['spec'] : undefined),
  finding: {
    effect: 'wrong',
    severity: 'warning',
    fix: (resource) => ({
      safety: 'safe',
      description: 'Spell out the rotation policy that has been the default.',
      edits: [{ op: 'set', site: resource.siteOf(rotationPolicy), value: 'Never' }],
    }),
  },
} satisfies Partial<ReleaseNote>;

export const upgrade: UpgradeNotes = {
  bridges: [{ older: 'v1alpha2', newer: 'v1', first: '1.0.0', last: '1.5.5' }],
  pitfalls: [
    {
      releases: '1.19.0',
      reason: 'the CRD fills in `issuerRef.kind` and `.group`, which makes it reissue certificates',
      instead: '1.19.1',
    },
  ],
  notes: [
    {
      releases: '>=1.7.0',
      text: "1.7.0 also drops the old API versions of cert-manager's other kinds, such as Issuer.",
      advice:
        'On a cluster that ever ran a release before 1.0.0, migrate those with `cmctl upgrade migrate-api-version` first.',
      when: 'cluster',
    },
    {
      releases: '>=1.17.0',
      text: 'From 1.17.0 RSA keys of 3072 and 4096 bits sign with SHA-384 and SHA-512, which very old clients refuse.',
      advice: 'Use a key of 2048 bits for such clients.',
      when: 'with',
      affects: ({ value }) => {
        const size = valueAt(value, 'spec', 'privateKey', 'size');
        const isRsa = (textAt(value, 'spec', 'privateKey', 'algorithm') ?? 'RSA') === 'RSA';
        return isRsa && typeof size === 'number' && size >= 3072 ? ['spec', 'privateKey', 'size'] : undefined;
      },
    },
    {
      ...rotation,
      releases: '>=1.18.0',
      text: 'From 1.18.0 a Certificate with no `rotationPolicy` gets a new private key at every reissue. It used to keep its key.',
      applies: (move) => !optsOut(move),
    },
    {
      ...rotation,
      releases: '>=1.20.0',
      text: 'From 1.20.0 the gate `DefaultPrivateKeyRotationPolicyAlways=false` has no effect, so a Certificate with no `rotationPolicy` gets a new private key at every reissue.',
      applies: optsOut,
    },
    {
      releases: '>=1.18.0',
      text: 'From 1.18.0 a Certificate with no `revisionHistoryLimit` keeps one CertificateRequest, and older ones are deleted.',
      advice: 'Set it if you want to keep more.',
      when: 'with',
      affects: ({ value }) => (lacks(value, 'spec', 'revisionHistoryLimit') ? ['spec'] : undefined),
    },
  ],
  healthy: 'shows `READY` as `True`',
};
