import { type ParameterFault, fault, type ParameterField, repeats, requiring } from './field';
import type { CsiProvider } from './provider';

function mountPathFaults(parameters: ParameterField): ParameterFault[] {
  const [older, newer] = ['vaultKubernetesMountPath', 'vaultAuthMountPath'];
  if (!parameters.text(older) || !parameters.text(newer)) return [];
  return [fault(parameters.at(older), `has both \`${older}\` and \`${newer}\``, `Keep \`${newer}\`.`)];
}

function objectFaults(object: ParameterField): ParameterFault[] {
  if (!object.keys.includes('objectPath') || object.text('secretPath') !== '') {
    return requiring(object, 'an object with ', 'objectName', 'secretPath');
  }
  const advice = 'Write `secretPath`, and name the key in `secretKey`.';
  return [fault(object.at('objectPath'), 'has `objectPath`, which the provider dropped in 0.1.0', advice)];
}

export const vault: CsiProvider = {
  listedIn: 'objects',
  keys: ['objectName', 'secretPath', 'secretKey', 'method', 'secretArgs', 'filePermission', 'encoding'],
  howToPin: 'This provider has no version field: end `secretPath` with `?version=` and the number.',
  faults: (parameters, objects) => [
    ...requiring(parameters, '', 'roleName'),
    ...mountPathFaults(parameters),
    ...objects.flatMap(objectFaults),
    ...repeats(objects, 'objectName'),
  ],
  filesOf: (object) => [object.text('objectName')],
};
