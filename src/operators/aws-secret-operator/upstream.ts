import type { Upstream } from '../../catalog/upstream';
import type { Schema } from '../../schema/definition';

const text: Schema = { type: 'string' };
const object = (properties: Record<string, Schema>): Schema => ({ type: 'object', properties });
const source = object({ secretsManagerSecretRef: object({ secretId: text, versionId: text }) });

const awsSecretWith = (spec: Record<string, Schema>): Schema =>
  object({
    apiVersion: text,
    kind: text,
    metadata: { type: 'object' },
    spec: object(spec),
    status: { type: 'object' },
  });

export const upstream: Upstream = {
  repository: 'mumoshu/aws-secret-operator',
  tagPrefix: 'v',
  crdPaths: ['deploy/crds/'],
  controllerSchemas: {
    '<0.3.0': awsSecretWith({ stringDataFrom: source }),
    '>=0.3.0 <0.3.4': awsSecretWith({ stringDataFrom: source, type: text }),
    '>=0.3.4 <0.5.0': awsSecretWith({ stringDataFrom: source, type: text, dataFrom: source }),
  },
};
