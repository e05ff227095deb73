import { type Conversion, movesUnder } from '../../../conversions/conversion';
import { inHours, secondsOf } from '../../../util/go/duration';
import { textAt } from '../../../manifests/value';

const versions = { from: 'secrets.hashicorp.com/v1alpha1', to: 'secrets.hashicorp.com/v1beta1' };

/** `1h30m` as `90m`. Undefined when it has one unit already, or is no duration. */
function inOneUnit(text: string): string | undefined {
  const seconds = /^\d+(?:\.\d+)?[smh]$/.test(text) ? undefined : secondsOf(inHours(text) ?? text);
  if (seconds === undefined) return undefined;
  if (seconds % 3600 === 0) return `${seconds / 3600}h`;
  return seconds % 60 === 0 ? `${seconds / 60}m` : `${seconds}s`;
}

/** In `releases` the schema takes one number and one of `s`, `m` and `h`, and whatever `alsoTaken` matches. */
const oneUnit = (kind: string, field: string, releases: string, alsoTaken?: RegExp): Conversion => ({
  from: versions.to,
  to: versions.to,
  kinds: [kind],
  releases,
  adjust(rewrite) {
    const text = textAt(rewrite.resource.value, 'spec', field);
    const respelt = text && !alsoTaken?.test(text) && inOneUnit(text);
    if (respelt) rewrite.set(['spec', field], respelt);
  },
});

export const conversions: readonly Conversion[] = [
  { ...versions, kinds: ['VaultAuth', 'VaultConnection'] },
  { ...versions, kinds: ['VaultStaticSecret'], moves: movesUnder(['spec'], { name: 'path' }) },
  {
    ...versions,
    kinds: ['VaultPKISecret'],
    moves: [
      ...movesUnder(['spec'], { name: 'role' }),
      {
        from: ['spec', 'otherSans'],
        to: ['spec', 'otherSans'],
        value: (names) => names.split(',').flatMap((name) => name.trim() || []),
      },
    ],
  },
  {
    ...versions,
    kinds: ['VaultDynamicSecret'],
    // The first beta put `creds/` before the role itself.
    moves: [{ from: ['spec', 'role'], to: ['spec', 'path'], value: (role) => `creds/${role}` }],
  },
  oneUnit('VaultStaticSecret', 'refreshAfter', '>=0.3.0'),
  oneUnit('VaultDynamicSecret', 'refreshAfter', '>=0.5.2'),
  oneUnit('VaultPKISecret', 'expiryOffset', '>=0.4.3'),
  oneUnit('VaultPKISecret', 'ttl', '>=0.4.3 <0.10.0'),
  oneUnit('VaultPKISecret', 'ttl', '>=0.10.0', /d$/),
];
