import { catalogOf } from '../src/catalog/catalog';
import type { Schema } from '../src/schema/definition';
import { type Files, release } from './corpora';

/** As kubeconform's own converter has it: unknown fields are refused wherever fields are listed. */
function strict(schema: Schema): object {
  const { properties, items, additionalProperties, constraints: _, ...rest } = schema;
  const isClosed = properties && !schema['x-kubernetes-preserve-unknown-fields'];
  return {
    ...rest,
    items: items && strict(items),
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, strict(field)])),
    additionalProperties:
      typeof additionalProperties === 'object' ? strict(additionalProperties) : isClosed ? false : additionalProperties,
  };
}

/** Local schemas for kubeconform, so that neither program uses the network. */
export const peerSchemas = (): Files =>
  new Map(
    ['ExternalSecret', 'SecretStore'].map((kind) => {
      const { versions = [] } = catalogOf('external-secrets').definitionAt('external-secrets.io', kind, release) ?? {};
      const schema = versions.find(({ name }) => name === 'v1')?.schema ?? {};
      return [`${kind.toLowerCase()}.json`, JSON.stringify(strict(schema))];
    }),
  );
