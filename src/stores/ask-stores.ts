import { setMaxListeners } from 'node:events';
import type { StoreRequest } from '../deploy/settings';
import { siteKey } from '../manifests/edit';
import { isMapping } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { Snapshot } from '../secrets/snapshot';
import type { NotChecked } from '../tree/not-checked';
import { pathTest } from '../tree/paths';
import { cached, groupBy, unique, uniqueBy } from '../util/collections';
import { limits } from '../util/limits';
import { count } from '../util/words';
import { type Answered, type StoreFetch, fetchesOf, type StoreAnswers } from './fetch';
import { fieldsAt } from './fields';
import { answerToFailure } from './http';
import {
  type Answer,
  type NoAnswer,
  noAnswer,
  type RemoteSecret,
  serviceTitles,
  type StoreClient,
} from './remote-secret';
import { askVault, vaultAddress } from './vault';

const clients: { [S in RemoteSecret as S['service']]: () => Promise<StoreClient<S>> } = {
  vault: async () => askVault,
  'secrets-manager': async () => (await import('./aws')).askSecretsManager,
  'parameter-store': async () => (await import('./aws')).askParameterStore,
  google: async () => (await import('./google')).askGoogle,
};

/** Base and head share the answers, so each secret is asked for once and both hear the same. */
const answersByRun = new WeakMap<StoreRequest, Map<string, Answer>>();

const idOf = (secret: StoreFetch['secret']): string => JSON.stringify(secret);

/** A fetch from a store that `--store` calls `name`. */
interface Chosen extends StoreFetch {
  readonly name: string;
  readonly resource: Resource;
}

/** Asks about all that a revision fetches from the named stores, and tells its writers which keys they get. */
export async function askStores(snapshot: Snapshot, request: StoreRequest): Promise<StoreAnswers> {
  const byName = groupBy(chosenFetches(snapshot, request), ({ name }) => name);
  const fetches = [...byName.values()].flatMap(atOneServer);
  const answers = cached(answersByRun, request, () => new Map<string, Answer>());
  const fresh = fetches.flatMap(({ secret }) => ('service' in secret && !answers.has(idOf(secret)) ? secret : []));
  await askAll(uniqueBy(fresh, idOf), answers);

  const answered: (Answered & Chosen)[] = [];
  const unanswered: (Chosen & NoAnswer)[] = [];
  for (const fetch of fetches) {
    const { secret } = fetch;
    const answer = 'service' in secret ? answers.get(idOf(secret)) : secret;
    if (answer?.state === 'unknown') unanswered.push({ ...fetch, ...answer });
    else if (answer && 'service' in secret) answered.push({ ...fetch, secret, status: answer });
  }
  for (const { status, source, property, isDoubt } of answered) {
    const fields = status.fields && !isDoubt && fieldsAt(status.fields, property);
    if (source?.origin.takes === 'whole' && isMapping(fields))
      source.writer.learnKeys(source.origin, Object.keys(fields));
  }
  const unlisted = answered
    .filter(({ property, status }) => property && status.state === 'present' && !status.fields)
    .map((fetch) => ({
      ...fetch,
      reason: `${serviceTitles[fetch.secret.service]} did not list the fields of the secret`,
    }));
  const reason = 'nothing here fetches from a store, or through an operator, of that name';
  return {
    byResource: groupBy(answered, ({ resource }) => resource),
    notChecked: [
      ...request.names.flatMap((name) => (byName.has(name) ? [] : { file: `--store ${name}`, reason })),
      ...tally(unanswered, 'remote key', 'remote keys'),
      ...tally(unlisted, 'property', 'properties'),
    ],
  };
}

function chosenFetches({ resources, settings }: Snapshot, { names }: StoreRequest): Chosen[] {
  const inScope = pathTest(settings.scope);
  return resources
    .filter(({ isInUse, file, build }) => isInUse && (inScope(file) || build?.overlays.some(inScope)))
    .flatMap((resource) =>
      fetchesOf(resource).flatMap((fetch) => {
        const name = [fetch.store, resource.operator.id].find((each) => each && names.includes(each));
        return name ? { ...fetch, name, resource } : [];
      }),
    );
}

/** One line for each store and reason, however many keys it holds for. */
const tally = (gaps: readonly (Chosen & { reason: string })[], noun: string, plural: string): NotChecked[] =>
  Array.from(groupBy(gaps, ({ name, reason }) => `${name}\0${reason}`).values(), (alike) => {
    const [{ name, reason }] = alike;
    const places = unique(alike.map(({ siteOf }) => siteKey(siteOf('property'))));
    return { file: `--store ${name}`, reason: `${count(places.length, noun, plural)}, since ${reason}` };
  });

/**
 * A manifest often knows Vault by an address inside the cluster, so the two need not match. But when stores of one name
 * are at several addresses, the environment's Vault speaks only for its own.
 */
function atOneServer(fetches: readonly Chosen[]): readonly Chosen[] {
  const serverOf = ({ secret }: StoreFetch) => ('server' in secret ? secret.server?.replace(/\/+$/, '') : undefined);
  if (unique(fetches.flatMap((fetch) => serverOf(fetch) ?? [])).length < 2) return fetches;
  const own = vaultAddress()?.replace(/\/+$/, '');
  const secret = noAnswer('stores of this name are at several addresses, and VAULT_ADDR is not this one');
  return fetches.map((fetch) => ((serverOf(fetch) ?? own) === own ? fetch : { ...fetch, secret }));
}

async function askAll(secrets: readonly RemoteSecret[], answers: Map<string, Answer>): Promise<void> {
  const signal = AbortSignal.timeout(limits.storeAllSeconds * 1000);
  setMaxListeners(0, signal);
  const services = Array.from(
    groupBy(secrets, ({ service }) => service),
    async ([service, own]) => {
      const client = (await clients[service]()) as StoreClient<RemoteSecret>;
      const replies = await client(own, signal).catch((error: unknown) => own.map(() => answerToFailure(error)));
      own.forEach((secret, index) => replies[index] && answers.set(idOf(secret), replies[index]));
    },
  );
  await Promise.all(services);
}
