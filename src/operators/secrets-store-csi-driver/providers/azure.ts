import { isList, isMapping } from '../../../manifests/value';
import { type ParameterFault, fault, type ParameterField, firstText, requiring } from './field';
import type { CsiProvider } from './provider';

const identityModes = ['usePodIdentity', 'useVMManagedIdentity', 'useAzureTokenProxy'];
const layout = 'Write `array:`, and under it each object as a string: `- |` and then its keys.';
const mostVersionsListed = 100;

export const azure: CsiProvider = {
  listedIn: 'objects',
  objectsIn(listing) {
    const array = listing.at('array');
    if (!isMapping(listing.value)) return [fault(listing, 'has `objects` without an `array`', layout)];
    if (!isList(array.value))
      return [{ ...fault(listing, 'lists no objects under `array`', layout), severity: 'warning' }];
    const written = array.items.find(({ value }) => isMapping(value));
    return written
      ? [fault(written, 'has `array` items that are maps, not strings', layout)]
      : array.items.map((item) => item.parsed());
  },
  keys: [
    'objectName',
    'objectAlias',
    'objectType',
    'objectVersion',
    'objectVersionHistory',
    'objectFormat',
    'objectEncoding',
    'filePermission',
  ],
  versionKey: 'objectVersion',
  howToPin: 'Use `objectVersion`.',
  faults(parameters, objects) {
    const [, secondMode] = identityModes.filter((mode) => /^(true|t|1)$/i.test(parameters.text(mode) ?? ''));
    return [
      ...requiring(parameters, '', 'keyvaultName'),
      ...(parameters.text('tenantId') === '' ? requiring(parameters, '', 'tenantID') : []),
      ...(secondMode ? [fault(parameters.at(secondMode), 'turns on two identity modes', 'Keep one of them.')] : []),
      ...objects.flatMap((object) => [...requiring(object, 'an object with ', 'objectName'), ...typeFaults(object)]),
    ];
  },
  filesOf(object) {
    const name = firstText(object, 'objectAlias', 'objectName');
    const versions = Number(object.text('objectVersionHistory'));
    if (name === undefined || !(versions <= mostVersionsListed)) return [undefined];
    return versions > 1 ? Array.from({ length: versions }, (_, index) => `${name}/${index}`) : [name];
  },
};

function typeFaults(object: ParameterField): ParameterFault[] {
  const type = object.text('objectType');
  if (type === undefined || type === 'secret') return [];
  if (type !== 'key' && type !== 'cert') {
    const advice = 'Set it to `secret`, `key` or `cert`.';
    return [fault(object.at('objectType'), 'has an object without a valid `objectType`', advice)];
  }
  const isEncoded = object.text('objectEncoding');
  if (!isEncoded && object.text('objectFormat') !== 'pfx') return [];
  const option = isEncoded ? 'objectEncoding' : 'objectFormat';
  const advice = 'Remove it, or use `objectType: secret`.';
  return [fault(object.at(option), `has an \`${option}\` that only a secret may have`, advice)];
}
