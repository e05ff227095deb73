import { type Mapping, mappingAt, textAt, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Origin } from '../../secrets/keys';
import { type StoreFetch, fetchesByOrigin, fromTexts, unsupported } from '../../stores/fetch';
import { noAnswer, parameterNamed } from '../../stores/remote-secret';
import { uniqueBy } from '../../util/collections';
import { specOf } from './spec';

/** How each provider turns a `remoteRef` into a request. The sources are in `providers/v1/` of External Secrets 2.9.0. */
const providers: Readonly<Record<string, (settings: Mapping, origin: Origin) => StoreFetch['secret']>> = {
  vault: ({ path, version: engine, namespace, server }, { key, version }) =>
    fromTexts({ key, version, path, engine, namespace }, ({ path: mount, engine, ...request }) => ({
      ...request,
      service: 'vault',
      key: vaultPath(request.key, mount, engine !== 'v1'),
      server: textAt(server),
    })),
  openBao: ({ path, version: engine, namespace, server }, { key, version }) =>
    fromTexts({ key, version, path, engine, namespace }, ({ path: mount = 'kv', engine, ...request }) => ({
      ...request,
      service: 'vault',
      key: `${mount}/${engine === 'v1' ? '' : 'data/'}${request.key}`,
      server: textAt(server),
    })),
  aws: ({ service, prefix, region, role }, { key, version }) =>
    fromTexts({ key, version, prefix, service }, ({ key, version, prefix = '', service }) => {
      const place = { region: textAt(region), role: textAt(role) };
      if (service === 'ParameterStore') return { ...parameterNamed(prefix + key, version), ...place };
      const [, id] = /^uuid\/(.*)/.exec(version ?? '') ?? [];
      return { service: 'secrets-manager', key: prefix + key, version: id, stage: id ? undefined : version, ...place };
    }),
  gcpsm: ({ projectID: project, location, secretVersionSelectionPolicy }, { key, version }) =>
    fromTexts({ key, version, project, location }, (request) => ({
      ...request,
      service: 'google',
      skipsDisabled: !version && secretVersionSelectionPolicy === 'LatestOrFetch',
    })),
};

/** `buildPath` in vault/client_get.go. */
function vaultPath(key: string, mount: string | undefined, isVersioned: boolean): string {
  if (mount === undefined) return isVersioned && !key.includes('/data/') ? key.replace(/\/|$/, '/data/') : key;
  const rest = key.startsWith(`${mount}/`) ? key.slice(mount.length + 1) : undefined;
  return isVersioned ? `${mount}/data/${rest?.replace(/^data\//, '') ?? key}` : `${mount}/${rest ?? key}`;
}

function secretIn(store: Resource, origin: Origin): StoreFetch['secret'] {
  const [name = '', settings]: [string?, Value?] = Object.entries(mappingAt(store.value, 'spec', 'provider'))[0] ?? [];
  return Object.hasOwn(providers, name) ? (providers[name]?.(mappingAt(settings), origin) ?? unsupported) : unsupported;
}

export const fetches = fetchesByOrigin((origin, writer) => {
  const store = textAt(origin.through?.name);
  if (valueAt(origin.detail, 'metadataPolicy')) return [{ store, secret: noAnswer('the request is for metadata') }];
  const secrets = uniqueBy(
    writer.objectsBehind(origin).map((each) => secretIn(each, origin)),
    (secret) => JSON.stringify(secret),
  );
  if (!secrets.length) return [{ store, secret: noAnswer('the store is not in this repository; give it with --with') }];
  // Only `Retain` fails on a secret that is missing (externalsecret_controller_secret.go).
  const isOptional = /^(?:Delete|Merge)$/.test(textAt(specOf(writer.resource), 'target', 'deletionPolicy') ?? '');
  return secrets.map((secret) => ({ store, secret, isOptional, isDoubt: secrets.length > 1 }));
});
