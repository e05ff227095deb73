import { mappingAt, textAt } from '../../manifests/value';
import { fetchesByOrigin, fromTexts } from '../../stores/fetch';

/** For `kv-v2` the operator reads `MOUNT/data/PATH` (vault/requests.go). The other kinds make a new secret on each read. */
export const fetches = fetchesByOrigin(({ version, through }, { resource }) => {
  if (resource.kind !== 'VaultStaticSecret') return [];
  const { mount, name, path: key = name, type, namespace } = mappingAt(resource.value, 'spec');
  const secret = fromTexts({ key, mount, type, namespace, version }, ({ mount = '', type, ...request }) => ({
    ...request,
    service: 'vault',
    key: `${mount}/${type === 'kv-v1' ? '' : 'data/'}${request.key}`,
  }));
  const siteOf = (part: string) => resource.siteOf(['spec', part === 'version' && version ? 'version' : 'path']);
  return [{ store: textAt(through?.name), secret, siteOf }];
});
