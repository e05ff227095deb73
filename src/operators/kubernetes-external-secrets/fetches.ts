import { mappingAt, textAt } from '../../manifests/value';
import { fetchesByOrigin, fromTexts, unsupported } from '../../stores/fetch';
import { parameterNamed } from '../../stores/remote-secret';
import { specKeyOf } from './keys';

/** Each backend reads only its own fields for a version (lib/backends/). */
export const fetches = fetchesByOrigin(({ key, path }, { body }) => {
  const { backendType, projectId: project, region, roleArn } = mappingAt(body, specKeyOf(body));
  const { versionId, versionStage: stage, version } = mappingAt(body, ...path);
  const place = { region: textAt(region), role: textAt(roleArn) };
  switch (backendType) {
    case 'vault':
      return [{ secret: fromTexts({ key }, (request) => ({ ...request, service: 'vault' })) }];
    case 'secretsManager':
      return [
        {
          secret: fromTexts({ key, version: versionId, stage }, (request) => ({
            ...request,
            ...place,
            service: 'secrets-manager',
          })),
        },
      ];
    case 'systemManager':
      return [{ secret: fromTexts({ key }, (request) => ({ ...parameterNamed(request.key), ...place })) }];
    case 'gcpSecretsManager':
      return [{ secret: fromTexts({ key, version, project }, (request) => ({ ...request, service: 'google' })) }];
    default:
      return [{ secret: unsupported }];
  }
});
