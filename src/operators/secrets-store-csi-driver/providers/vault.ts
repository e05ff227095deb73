import { fault, type Provider, repeats, requiring } from './provider';

const mountPaths = ['vaultKubernetesMountPath', 'vaultAuthMountPath'] as const;

export const vault: Provider = {
  listedIn: 'objects',
  keys: ['objectName', 'secretPath', 'secretKey', 'method', 'secretArgs', 'filePermission', 'encoding'],
  howToPin: 'This provider has no version field: end `secretPath` with `?version=` and the number.',
  faults: (parameters, objects) => [
    ...requiring(parameters, '', 'roleName'),
    ...(mountPaths.every((key) => parameters.text(key))
      ? [
          fault(
            parameters.at(mountPaths[0]),
            `has both \`${mountPaths[0]}\` and \`${mountPaths[1]}\``,
            `Keep \`${mountPaths[1]}\`.`,
          ),
        ]
      : []),
    ...objects.flatMap((object) =>
      object.keys.includes('objectPath') && object.text('secretPath') === ''
        ? fault(
            object.at('objectPath'),
            'has `objectPath`, which the provider dropped in 0.1.0',
            'Write `secretPath`, and name the key in `secretKey`.',
          )
        : requiring(object, 'an object with ', 'objectName', 'secretPath'),
    ),
    ...repeats(objects, 'objectName'),
  ],
  filesOf: (object) => [object.text('objectName')],
};
