import { cached } from '../../util/collections';
import { isList, isMapping, textAt, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { aws } from './providers/aws';
import { azure } from './providers/azure';
import { type ParameterFault, fault, ParameterField, requiring } from './providers/field';
import { gcp } from './providers/gcp';
import type { CsiProvider } from './providers/provider';
import { vault } from './providers/vault';

const providers = new Map(Object.entries({ aws, azure, gcp, vault }));

/** The `parameters` of a SecretProviderClass, read as its provider reads them. */
interface Mount {
  readonly provider: CsiProvider;
  readonly parameters: ParameterField;
  readonly objects: readonly ParameterField[];
  /** What keeps the list of objects from being read. */
  readonly faults: readonly ParameterFault[];
  /** Whether `objects` are all that there are. */
  readonly complete: boolean;
}

const mounts = new WeakMap<Resource, Mount>();

/** Undefined for a provider that is not known here. */
export function mountOf(resource: Resource): Mount | undefined {
  const provider = providers.get(textAt(resource.value, 'spec', 'provider') ?? '');
  return provider && cached(mounts, resource, () => read(resource, provider));
}

function read(resource: Resource, provider: CsiProvider): Mount {
  const path = ['spec', 'parameters'];
  const parameters = new ParameterField(valueAt(resource.value, ...path), (below, part) =>
    resource.siteOf([...path, ...below], part),
  );
  const listing = parameters.at(provider.listedIn);
  // A line that starts with a placeholder is for another tool to fill in.
  const isWritten = typeof listing.value === 'string' && !/^[ \t]*(\$|\{\{)/m.test(listing.value);
  const found = isWritten ? objectsIn(listing, provider) : requiring(parameters, '', provider.listedIn);
  const objects = found.filter((each) => each instanceof ParameterField).filter(({ value }) => isMapping(value));
  const faults = found.filter((each): each is ParameterFault => !(each instanceof ParameterField));
  return { provider, parameters, objects, faults, complete: isWritten && objects.length === found.length };
}

function objectsIn(parameter: ParameterField, provider: CsiProvider): (ParameterField | ParameterFault)[] {
  const listing = parameter.parsed(provider.ignoresCase);
  if (!(listing instanceof ParameterField)) return [listing];
  if (listing.value === undefined || (isList(listing.value) && !listing.value.length)) {
    const empty = fault(parameter, `lists nothing in \`${provider.listedIn}\``, 'List the objects to mount.');
    return [{ ...empty, severity: provider === vault ? 'error' : 'warning' }];
  }
  if (provider.objectsIn) return provider.objectsIn(listing);
  if (isList(listing.value)) return listing.items;
  const advice = 'Start each object with `-`, with no `array` above them.';
  return [fault(parameter, `has \`${provider.listedIn}\` that is not a list`, advice)];
}
