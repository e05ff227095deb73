import { type Conversion, movesUnder } from '../../../fixes/conversion';

const versions = { from: 'secrets.hashicorp.com/v1alpha1', to: 'secrets.hashicorp.com/v1beta1' };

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
];
