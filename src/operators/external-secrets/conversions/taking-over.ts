import type { HandOver, Store } from '../../../conversions/conversion';
import type { Rewrite } from '../../../conversions/rewrite';
import { Declined } from '../../../manifests/edit';
import { type Mapping, Unknown, type Value, valueAt } from '../../../manifests/value';

/** What every hand-over to External Secrets has in common. */
export const toExternalSecrets = {
  successor: 'external-secrets',
  kind: 'ExternalSecret',
  apiVersion: 'external-secrets.io/v1beta1',
} satisfies Partial<HandOver>;

/** Marks what a store needs and the repository does not say. */
export const placeholder = 'replace-me';

export const clusterStore = (name: string): Store => ({ kind: 'ClusterSecretStore', name });

/** The store that `--into` names, or else a new one beside the resource. */
export function storeWith(rewrite: Rewrite, describe: () => Mapping): Store {
  const { into } = rewrite.destination.request;
  if (into) return clusterStore(into);
  const spec = describe();
  const text = JSON.stringify(spec, (_, value: Value) => {
    if (value instanceof Unknown && value.source !== 'variable')
      throw new Declined('the settings for its store are only known at deploy time: name a store with `--into`');
    return value;
  });
  const fillIn = text.includes(placeholder) ? `, and fill in each \`${placeholder}\`` : '';
  rewrite.doubts.push(`Give the new SecretStore the credentials that the old operator has${fillIn}.`);
  return { kind: 'SecretStore', name: Object.keys(valueAt(spec, 'provider') ?? {}).join(), spec };
}

/** External Secrets renders the labels and annotations of a template, from 0.7.0. */
export function requireLiteral(metadata: Value | undefined): void {
  const isTemplate = (_: string, value: Value) => {
    if (typeof value === 'string' && value.includes('{{'))
      throw new Declined('a label or annotation of its Secret holds `{{`, which External Secrets would render');
    return value instanceof Unknown ? null : value;
  };
  JSON.stringify(metadata, isTemplate);
}
