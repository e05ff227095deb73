import { lacks, mappingAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { type StoreFetch, fromTexts } from '../../stores/fetch';
import { referenceIn, type Source, sources } from './sources';

function secretIn(resource: Resource, source: Source): StoreFetch['secret'] {
  const { secretId: key, versionId: version } = mappingAt(resource.value, ...referenceIn(source));
  return fromTexts({ key, version }, (request) => ({ ...request, service: 'secrets-manager' }));
}

/** Also a source that the operator skips for want of a version, since the answer says which one to pin. */
export const fetches = (resource: Resource): StoreFetch[] =>
  sources
    .filter((source) => !lacks(resource.value, ...referenceIn(source), 'secretId'))
    .map((source) => ({
      secret: secretIn(resource, source),
      siteOf: (part) => resource.siteOf([...referenceIn(source), part === 'version' ? 'versionId' : 'secretId']),
    }));
