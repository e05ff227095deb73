import {
  DescribeSecretCommand,
  ListSecretVersionIdsCommand,
  SecretsManagerClient,
} from '@aws-sdk/client-secrets-manager';
import { DescribeParametersCommand, SSMClient } from '@aws-sdk/client-ssm';
import { GetCallerIdentityCommand, STSClient } from '@aws-sdk/client-sts';
import { cached, lazy, unique } from '../util/collections';
import { limits } from '../util/limits';
import { askEach, tooSlow, Unanswered, unreachable } from './http';
import type { Answer, StoredParameter, SecretsManagerSecret, StoreClient } from './remote-secret';

// Its warning is about later versions of the SDK, which a user of the bundle never installs.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

/** The region, the address and the credentials are left to the SDK, which takes them from the environment. */
const clientConfig = () => ({
  // The AWS CLI reads this too, and the SDK does not.
  region: process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || undefined,
  maxAttempts: 6,
  requestHandler: {
    connectionTimeout: limits.storeSilenceSeconds * 1000,
    socketTimeout: limits.storeSilenceSeconds * 1000,
  },
});

const nameOf = (error: unknown): string => (error instanceof Error ? error.name : '');

/** Sends requests until AWS turns out to be out of reach, and puts each failure into words of our own. */
class Session {
  #failure: Unanswered | undefined;
  readonly #account = lazy(async () => {
    const client = new STSClient(clientConfig());
    const identity = this.send((options) => client.send(new GetCallerIdentityCommand(), options));
    return (await identity.finally(() => client.destroy()))?.Account;
  });

  constructor(
    private readonly region: string,
    private readonly signal: AbortSignal,
  ) {}

  static async of({ config }: SecretsManagerClient | SSMClient, signal: AbortSignal): Promise<Session> {
    const region = await config.region().catch(() => undefined);
    if (!region) throw new Unanswered('AWS_REGION is not set');
    if (!(await config.credentials().catch(() => undefined)))
      throw new Unanswered('the environment has no working credentials for AWS');
    return new Session(region, signal);
  }

  /** Undefined when AWS says that there is no such thing. */
  async send<T>(request: (options: { abortSignal: AbortSignal }) => Promise<T>): Promise<T | undefined> {
    if (this.#failure) throw this.#failure;
    try {
      return await request({ abortSignal: this.signal });
    } catch (error) {
      const name = nameOf(error);
      if (name === 'ResourceNotFoundException') return undefined;
      if (error instanceof Error && '$fault' in error)
        throw new Unanswered(
          `AWS ${name.startsWith('AccessDenied') ? 'denied the request' : 'did not answer'}${/^\w+$/.test(name) ? ` (${name})` : ''}`,
        );
      this.#failure = this.signal.aborted ? new Unanswered(tooSlow) : unreachable('AWS', error);
      throw this.#failure;
    }
  }

  /** A name means another secret in each region and account. */
  async checkPlace({ key, region, role }: SecretsManagerSecret | StoredParameter): Promise<void> {
    const arn = key.startsWith('arn:') ? key.split(':') : undefined;
    if ((arn?.[3] ?? region ?? this.region) !== this.region)
      throw new Unanswered("the store is not in the environment's AWS region");
    const account = arn ? undefined : role?.split(':')[4];
    if (account && account !== (await this.#account()))
      throw new Unanswered("the store's role is not in the AWS account of the environment's credentials");
  }
}

export const askSecretsManager: StoreClient<SecretsManagerSecret> = async (secrets, signal) => {
  const client = new SecretsManagerClient(clientConfig());
  const session = await Session.of(client, signal);
  const describe = (SecretId: string) =>
    session.send((options) => client.send(new DescribeSecretCommand({ SecretId }), options));
  const descriptions = new Map<string, ReturnType<typeof describe>>();

  /** A version without a stage is not in the description, but can still be read. */
  async function hasOldVersion(SecretId: string, version: string): Promise<boolean> {
    let NextToken: string | undefined;
    do {
      const command = new ListSecretVersionIdsCommand({
        SecretId,
        IncludeDeprecated: true,
        MaxResults: 100,
        NextToken,
      });
      const page = await session.send((options) => client.send(command, options));
      if (page?.Versions?.some(({ VersionId }) => VersionId === version)) return true;
      NextToken = page?.NextToken;
    } while (NextToken);
    return false;
  }

  async function ask(secret: SecretsManagerSecret): Promise<Answer> {
    const { key, version, stage = 'AWSCURRENT' } = secret;
    await session.checkPlace(secret);
    const described = await cached(descriptions, key, describe);
    if (!described) return { state: 'absent' };
    if (described.DeletedDate) return { state: 'deleted' };
    const versions = Object.entries(described.VersionIdsToStages ?? {});
    const staged = (wanted: string) => versions.find(([, stages]) => stages.includes(wanted))?.[0];
    const exists = version
      ? versions.some(([id]) => id === version) || (await hasOldVersion(key, version))
      : staged(stage);
    return { state: exists ? 'present' : 'unversioned', current: staged('AWSCURRENT') };
  }
  return askEach(secrets, ask).finally(() => client.destroy());
};

/** The most values that one filter of DescribeParameters takes, and the most versions that a parameter keeps. */
const [namesInFilter, versionsKept] = [50, 100];

const isParameterName = (name: string): boolean => /^[\w./-]{1,1011}$/.test(name);

/** A name at the top of the hierarchy is found with and without its slash. */
const spellingsOf = (name: string): string[] =>
  /^\/?[^/]+$/.test(name) ? [name, name.startsWith('/') ? name.slice(1) : `/${name}`] : [name];

export const askParameterStore: StoreClient<StoredParameter> = async (parameters, signal) => {
  // DescribeParameters allows only a few requests a second, so the client has to slow down by itself.
  const client = new SSMClient({ ...clientConfig(), retryMode: 'adaptive' });
  const session = await Session.of(client, signal);
  const names = unique(parameters.flatMap(({ key }) => spellingsOf(key)).filter(isParameterName));
  const batchOf = new Map(names.map((name, index) => [name, Math.floor(index / namesInFilter)]));
  const batches = new Map<number, ReturnType<typeof describe>>();

  /** The newest version of each parameter in a batch. */
  async function describe(batch: number): Promise<Map<string | undefined, number | undefined>> {
    const Values = names.slice(batch * namesInFilter, (batch + 1) * namesInFilter);
    const found = new Map<string | undefined, number | undefined>();
    let NextToken: string | undefined;
    do {
      const ParameterFilters = [{ Key: 'Name', Option: 'Equals', Values }];
      const command = new DescribeParametersCommand({ ParameterFilters, MaxResults: namesInFilter, NextToken });
      const page = await session.send((options) => client.send(command, options));
      for (const { Name, Version } of page?.Parameters ?? []) found.set(Name, Version);
      NextToken = page?.NextToken;
    } while (NextToken);
    return found;
  }

  async function ask(parameter: StoredParameter): Promise<Answer> {
    const { key, version } = parameter;
    await session.checkPlace(parameter);
    if (!isParameterName(key) || key.startsWith('/aws/'))
      throw new Unanswered('Parameter Store describes only your own parameters, by their plain name');
    const found = await Promise.all(
      spellingsOf(key).map(async (name) => (await cached(batches, batchOf.get(name) ?? 0, describe)).get(name)),
    );
    const newest = found.find((each) => each !== undefined);
    if (newest === undefined) return { state: 'absent' };
    if (!/^\d*$/.test(version ?? '')) throw new Unanswered('Parameter Store shows labels only together with values');
    const isKept = !version || (Number(version) <= newest && Number(version) > Math.max(0, newest - versionsKept));
    return { state: isKept ? 'present' : 'unversioned', current: String(newest) };
  }
  return askEach(parameters, ask).finally(() => client.destroy());
};
