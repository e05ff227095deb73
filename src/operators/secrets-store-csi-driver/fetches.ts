import type { Resource } from '../../releases/resource';
import { type StoreFetch, type FetchPart, fromTexts, unsupported } from '../../stores/fetch';
import { noAnswer, parameterNamed } from '../../stores/remote-secret';
import { mountOf } from './mount';
import { aws, awsTypeOf } from './providers/aws';
import type { ParameterField } from './providers/field';
import { gcp } from './providers/gcp';
import { vault } from './providers/vault';

/** A fetch whose parts are these fields of an object. */
const fetchAt = (
  object: ParameterField,
  fields: Record<FetchPart, string>,
  secret: StoreFetch['secret'],
): StoreFetch => ({
  secret,
  property: object.at(fields.property).value,
  siteOf: (part) => object.at(object.text(fields[part]) ? fields[part] : fields.key).site(),
});

function fromVault(object: ParameterField, parameters: ParameterField): StoreFetch {
  const request = { key: object.at('secretPath').value, namespace: parameters.at('vaultNamespace').value };
  const secret = fromTexts(request, ({ key, namespace }) => {
    const [path = '', query] = key.replace(/^\/?v1\//, '').split('?');
    const version = new URLSearchParams(query).get('version') ?? undefined;
    return { service: 'vault', key: path, version, namespace, server: parameters.text('vaultAddress') || undefined };
  });
  return fetchAt(object, { key: 'secretPath', property: 'secretKey', version: 'secretPath' }, secret);
}

function fromAws(object: ParameterField, parameters: ParameterField): StoreFetch {
  const [key, version, stage] = ['objectName', 'objectVersion', 'objectVersionLabel'].map(
    (each) => object.at(each).value,
  );
  const region = parameters.text('region') || undefined;
  const secret = fromTexts({ key, version, stage }, (request) =>
    awsTypeOf(object) === 'ssmparameter'
      ? { ...parameterNamed(request.key, request.version ?? request.stage), region }
      : { ...request, service: 'secrets-manager', region },
  );
  return fetchAt(
    object,
    { key: 'objectName', property: 'jmesPath', version: version ? 'objectVersion' : 'objectVersionLabel' },
    secret,
  );
}

const googleName = /^projects\/([^/]+)\/(?:locations\/([^/]+)\/)?secrets\/([^/]+)\/versions\/([^/]+)$/;

function fromGoogle(object: ParameterField): StoreFetch {
  const secret = fromTexts({ key: object.at('resourceName').value }, (request) => {
    const [, project, location, key, version] = googleName.exec(request.key) ?? [];
    return key
      ? { service: 'google', project, location, key, version }
      : noAnswer('a `resourceName` is no version of a secret');
  });
  return fetchAt(object, { key: 'resourceName', property: 'extractJSONKey', version: 'resourceName' }, secret);
}

/** Every mounted object, whether or not it goes into a Secret. */
export function fetches(resource: Resource): StoreFetch[] {
  const mount = mountOf(resource);
  if (!mount) return [];
  const { provider, parameters, objects } = mount;
  return objects.map((object) => {
    if (provider === vault) return fromVault(object, parameters);
    if (provider === aws) return fromAws(object, parameters);
    return provider === gcp ? fromGoogle(object) : { secret: unsupported, siteOf: () => object.site() };
  });
}
