import type { Mapping } from '../manifests/value';

/** What a repository says of where a store is. It only decides whether to ask, and never where a request goes. */
interface StorePlace {
  /** Vault's address. */
  readonly server?: string;
  readonly region?: string;
  /** The ARN of the AWS role that the operator takes. */
  readonly role?: string;
}

export interface VaultSecret extends Pick<StorePlace, 'server'> {
  readonly service: 'vault';
  /** The API path that the operator reads, such as `secret/data/shop/db`. */
  readonly key: string;
  readonly namespace?: string;
  readonly version?: string;
}

export interface SecretsManagerSecret extends Pick<StorePlace, 'region' | 'role'> {
  readonly service: 'secrets-manager';
  /** A name or an ARN. */
  readonly key: string;
  /** A version id, which wins over a stage. */
  readonly version?: string;
  readonly stage?: string;
}

export interface StoredParameter extends Pick<StorePlace, 'region' | 'role'> {
  readonly service: 'parameter-store';
  readonly key: string;
  /** A number or a label. */
  readonly version?: string;
}

export interface GoogleSecret {
  readonly service: 'google';
  readonly key: string;
  readonly project?: string;
  readonly location?: string;
  /** A number or an alias. */
  readonly version?: string;
  /** With no version, the operator takes the newest one that is enabled. */
  readonly skipsDisabled?: boolean;
}

/** One secret in a store, as an operator would ask for it. */
export type RemoteSecret = VaultSecret | SecretsManagerSecret | StoredParameter | GoogleSecret;

export const serviceTitles: Readonly<Record<RemoteSecret['service'], string>> = {
  vault: 'Vault',
  'secrets-manager': 'AWS Secrets Manager',
  'parameter-store': 'AWS Parameter Store',
  google: 'Google Secret Manager',
};

/** No answer is not absence. `reason` completes "not checked, since ...", and quotes nothing that a server sent. */
export interface NoAnswer {
  readonly state: 'unknown';
  readonly reason: string;
}

/** What a store says of a secret at the version that was asked for. */
export interface Status {
  /** `absent` is about the secret, and `unversioned` about the version alone. */
  readonly state: 'present' | 'absent' | 'unversioned' | 'deleted' | 'disabled';
  /** The version that a request without one gets. */
  readonly current?: string;
  /** The names of its fields, where the store lists them. Each value is null, or the fields inside it. */
  readonly fields?: Mapping;
}

export type Answer = Status | NoAnswer;

export const noAnswer = (reason: string): NoAnswer => ({ state: 'unknown', reason });

/** Answers for one service, in the order of the secrets. It never asks for a value. */
export type StoreClient<S extends RemoteSecret> = (secrets: readonly S[], signal: AbortSignal) => Promise<Answer[]>;

/** Parameter Store takes a version or a label after a colon. */
export function parameterNamed(name: string, version?: string): StoredParameter {
  const [, key = name, selector] = /^([^:]+):([^:]+)$/.exec(name) ?? [];
  return { service: 'parameter-store', key, version: version ?? selector };
}

/** A number, or an id as AWS makes them. Either may be printed. */
export const isVersionId = (version: string | undefined): version is string =>
  /^(?:[1-9]\d{0,9}|[\w-]{32,64})$/.test(version ?? '');
