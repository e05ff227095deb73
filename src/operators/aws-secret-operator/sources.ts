import type { Path } from '../../manifests/value';

/** The fields of an AWSSecret's `spec` that each name one secret in AWS. */
export const sources = ['stringDataFrom', 'dataFrom'] as const;
export type Source = (typeof sources)[number];

export const ids = ['secretId', 'versionId'] as const;

export const referenceIn = (source: Source): Path => ['spec', source, 'secretsManagerSecretRef'];

/** The releases that ask AWS for the current version when given none. */
export const followsCurrent = '<=0.3.3';
