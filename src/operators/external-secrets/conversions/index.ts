import { type Conversion, movesUnder } from '../../../conversions/conversion';
import type { Rewrite } from '../../../conversions/rewrite';
import { listAt, textAt } from '../../../manifests/value';
import { drawsAgainOnEdit, noticesNewVersion } from '../reruns';
import { leaveFirstEngine } from './template-engine';

const [v1alpha1, v1beta1, v1] = [
  'external-secrets.io/v1alpha1',
  'external-secrets.io/v1beta1',
  'external-secrets.io/v1',
];
const generators = 'generators.external-secrets.io/v1alpha1';
const stores = ['SecretStore', 'ClusterSecretStore'];
const externalSecrets = ['ExternalSecret', 'ClusterExternalSecret'];
const pushSecrets = ['PushSecret', 'ClusterPushSecret'];
const serviceAccount = ['spec', 'provider', 'kubernetes', 'auth', 'serviceAccount'];

const within = (apiVersion: string, releases: string) => ({ from: apiVersion, to: apiVersion, releases });

function leaveFirstVersion(rewrite: Rewrite): void {
  leaveFirstEngine(rewrite);
  const strategies = listAt(rewrite.resource.value, 'spec', 'dataFrom').map((each) =>
    textAt(each, 'conversionStrategy'),
  );
  if (strategies.includes('Unicode'))
    rewrite.doubts.push(
      "The operator's own conversion drops `conversionStrategy: Unicode`, so keeping it can rename keys.",
    );
}

function doubtGenerator({ resource, destination, edits, doubts }: Rewrite): void {
  const isEdit = edits.length > 0 || (destination.apiVersion !== resource.apiVersion && noticesNewVersion(resource));
  if (isEdit && drawsAgainOnEdit(resource))
    doubts.push(
      'Applying the change runs its generator again, which replaces the value in the Secret. To keep the value, set `refreshPolicy: CreatedOnce` in the same edit.',
    );
}

export const conversions: readonly Conversion[] = [
  {
    ...within(v1alpha1, '>=0.4.2'),
    kinds: stores,
    moves: movesUnder(['spec', 'provider', 'oracle'], { user: 'auth.user', tenancy: 'auth.tenancy' }),
  },
  { from: v1alpha1, to: v1beta1, kinds: stores },
  {
    from: v1alpha1,
    to: v1beta1,
    kinds: ['ExternalSecret'],
    adjust: leaveFirstVersion,
    moves: movesUnder(['spec', 'dataFrom', '*'], {
      key: 'extract.key',
      property: 'extract.property',
      version: 'extract.version',
      conversionStrategy: 'extract.conversionStrategy',
    }),
  },
  {
    ...within(v1beta1, '>=0.5.7'),
    kinds: stores,
    moves: [
      ...movesUnder(serviceAccount, {
        'serviceAccount.name': 'name',
        'serviceAccount.namespace': 'namespace',
        'serviceAccount.audiences': 'audiences',
      }),
      { from: [...serviceAccount, 'serviceAccount'] },
    ],
  },
  { ...within(v1beta1, '>=0.16.0'), kinds: externalSecrets, adjust: leaveFirstEngine },
  { from: v1beta1, to: v1, kinds: [...externalSecrets, ...stores] },
  { ...within(v1, '>=0.16.0'), kinds: externalSecrets, adjust: leaveFirstEngine },
  { from: v1, to: v1beta1, kinds: [...externalSecrets, ...stores], backwards: true },
  ...[v1, v1beta1].map((each) => ({ from: each, to: each, kinds: externalSecrets, adjust: doubtGenerator })),

  // These never left v1alpha1, but a blanket search and replace moves them along with the rest.
  ...[v1, v1beta1].map((from) => ({ from, to: v1alpha1, kinds: pushSecrets, backwards: true })),
  { ...within(v1alpha1, '>=0.16.0'), kinds: pushSecrets, adjust: leaveFirstEngine },
  {
    ...within(generators, '>=0.9.20'),
    kinds: ['GithubAccessToken'],
    moves: movesUnder(['spec', 'auth'], { privatKey: 'privateKey' }),
  },
  {
    ...within(generators, '>=0.12.0'),
    kinds: ['ClusterGenerator'],
    moves: movesUnder(['spec', 'generator'], { ecrRAuthorizationTokenSpec: 'ecrAuthorizationTokenSpec' }),
  },
];
